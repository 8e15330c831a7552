# Runs the project's `setup` in the server's own environment, unless that has been done for the same
# inputs. Runs that start together wait for the first.
#
# Usage: setup.sh STAMP_FILE KEY CODE
is_done() {
    [ "$(cat "$1" 2>/dev/null)" = "$2" ]
}

is_done "$@" && exit
mkdir -p -- "${1%/*}" && exec 8>>"$1.lock" || exit 125
flock 8
is_done "$@" && exit
rm -f -- "$1"
echo "Traindock: running the project's setup."
touch -- "$1.lock"
sh -ec "$3" 8>&- || { code=$? && echo "Traindock: the setup failed with exit code $code." && exit $code; }
# Each run has a working folder of its own, so what is built there has to be built for each.
if [ -n "$(find . \( -name '*.egg-info' -o -name __pycache__ -o -path ./build \) -prune -o \
    -type f -newer "$1.lock" -print -quit)" ]; then
    echo "Traindock: the setup has written into the working folder, so it will run again next time."
else
    echo "$2" >"$1"
fi
