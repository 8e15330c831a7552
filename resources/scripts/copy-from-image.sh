# Takes some paths out of the tar that a command prints, and makes a folder of them in one step.
#
# Usage: copy-from-image.sh DESTINATION SCRATCH COMMAND...
# Stdin has the paths, each with a leading ./ and a NUL after it.
destination=$1 scratch=$2
shift 2
mkdir -p -- "$scratch/files" && cat >"$scratch/paths" &&
    "$@" </dev/null | tar -xpf - --no-same-owner -C "$scratch/files" --null -T "$scratch/paths" &&
    chmod -R u+rwX -- "$scratch/files" && { mv -T -- "$scratch/files" "$destination" || [ -d "$destination" ]; }
status=$?
rm -rf -- "$scratch"
exit $status
