# Runs a line of shell code in a container, on a server that may have no image at all. The image is
# made of the server's own sh, one more of its programs, and their libraries.
#
# Usage: run-own-program.sh TOKEN PROGRAM CODE [DOCKER_OPTION...]
# The token keeps the image apart from any other.

token=$1 program=$(command -v "$2") code=$3
shift 3
files=$({ ldd /bin/sh; ldd "$program"; } | grep -o '/[^ ]*')
libc=$(printf '%s\n' "$files" | grep -m 1 '/libc\.so')
# The programs that NVIDIA's toolkit brings need these.
for library in libm.so.6 libdl.so.2 libpthread.so.0 librt.so.1; do files="$files ${libc%/*}/$library"; done
# Docker refuses an archive that has a path twice.
# shellcheck disable=SC2086 # This is a list of words.
image=$(printf '%s\n' /etc /usr/bin /bin/sh "$program" $files | sort -u |
    tar --no-recursion --hard-dereference -chf - -T - 2>/dev/null |
    feed docker import --change "LABEL traindock.probe=$token" -) || exit
run docker run --rm --network none --env "program=$program" "$@" "$image" /bin/sh -c "$code" 2>&1
status=$?
run docker rmi "$image" >/dev/null
exit $status
