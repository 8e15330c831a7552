# Prints the CUDA version that the Python packages of an image bring along.
#
# Importing a framework takes seconds, so only its files are read.

python=$(command -v python3 || command -v python) || exit 0
for folder in $("$python" -c 'import sys; print(" ".join(sys.path))'); do
    sed -n "s/^cuda[^=]*= *.\([0-9][0-9.]*\).*/traindock-cuda \1/p" "$folder/torch/version.py"
    find "$folder/" -maxdepth 1 -name 'nvidia_cuda_runtime*.dist-info' | sed 's/.*-\([0-9]\)/traindock-cuda \1/'
done 2>/dev/null
exit 0
