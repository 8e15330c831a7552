# Runs a Python test for each framework.
#
# Usage: image-frameworks.sh PYTHON_CODE
#
# Each framework gets a process of its own. The results come last, so the log's end has them all.

python=$(command -v python3 || command -v python) || exit 0
results=
for pair in PyTorch=torch TensorFlow=tensorflow MindSpore=mindspore; do
    result=$("$python" -u -c "$1" "${pair#*=}" 3>&1 >&2) || result="|failed|"
    [ -z "$result" ] || results="$results
traindock-trial|${pair%=*}|$result"
done
echo "$results" >&2
