ARG BASE=python:3.11-slim
FROM ${BASE}

WORKDIR /workspace

# Requirements come before the code, so that an edit to train.py rebuilds only the last layer.
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt

COPY train.py .
CMD ["python", "train.py"]
