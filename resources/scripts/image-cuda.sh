# Prints the CUDA version that the Python packages of an image bring along, and the cards that
# its PyTorch was built for.
#
# Importing a framework takes seconds, so only its files are read.

python=$(command -v python3 || command -v python) || exit 0
for folder in $("$python" -c 'import sys; print(" ".join(sys.path))'); do
    sed -n "s/^cuda[^=]*= *.\([0-9][0-9.]*\).*/traindock-cuda \1/p" "$folder/torch/version.py"
    find "$folder/" -maxdepth 1 -name 'nvidia_cuda_runtime*.dist-info' | sed 's/.*-\([0-9]\)/traindock-cuda \1/'
    LC_ALL=C grep -aoE -m 1 'sm_[0-9]{2,}[af]?( (sm|compute)_[0-9]+[af]?)+' "$folder/torch/lib/libtorch_python.so" |
        sed 's/^/traindock-cards /'
done 2>/dev/null
exit 0
