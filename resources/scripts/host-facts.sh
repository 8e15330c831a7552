# Prints the Python that a run would get, and the environments that could be chosen instead.
python=$(command -v python || command -v python3) && echo "python $("$python" -V 2>&1) ($python)"
exec 2>/dev/null
for folder in "$HOME"/.conda "$HOME"/miniconda3 "$HOME"/anaconda3 "$HOME"/miniforge3 /opt/conda; do
    for program in "$folder"/envs/*/bin/python; do
        [ ! -x "$program" ] || { name=${program%/bin/python} && echo "environment ${name##*/}"; }
    done
done
exit 0
