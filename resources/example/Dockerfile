ARG BASE=python:3.11-slim
FROM ${BASE}

WORKDIR /workspace

# The image holds only the environment. Each run gets the code as a snapshot of this folder.
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt

CMD ["python", "train.py"]
