# Installs Python packages into a new folder, and leaves the environment as it is.
#
# Usage: live-install.sh FOLDER PACKAGE...
folder=$1
shift
python=$(command -v python || command -v python3) || { echo "The environment has no Python." && exit 1; }
rm -rf -- "$folder.new"
if "$python" -m pip --version >/dev/null 2>&1; then
    "$python" -m pip install --no-cache-dir --target "$folder.new" "$@"
elif command -v uv >/dev/null; then
    uv pip install --no-cache --python "$python" --target "$folder.new" "$@"
else
    # Python comes with a copy of pip, which runs from its wheel.
    wheel=$("$python" -c 'import ensurepip, glob; print(glob.glob(ensurepip.__path__[0] + "/_bundled/pip*")[0])' 2>/dev/null) ||
        { echo "The environment has neither pip nor uv." && exit 1; }
    "$python" "$wheel/pip" install --no-cache-dir --target "$folder.new" "$@"
fi && mv -- "$folder.new" "$folder"
