# Lists a folder of an image, or copies some of its paths to the host. It needs no tool of the image.
#
# Usage: image-folder.sh IMAGE FOLDER [DESTINATION SCRATCH]
# For a copy, stdin has the paths, each with a leading ./ and a NUL after it.

container=$(run docker create --entrypoint true "$1") || exit
trap 'run docker rm --volumes "$container" >/dev/null' EXIT
trap 'exit 143' TERM HUP PIPE
if [ $# = 2 ]; then
    { run docker cp "$container:$2/." - || echo traindock-failed >&2; } | tar -tf - --quoting-style=literal
    exit
fi
# In Podman's archives, the names have no ./ before them.
mkdir -p -- "$4/files" && sed -z "${is_podman:+s|^[.]/||}" >"$4/paths" &&
    run docker cp "$container:$2/." - | tar -xpf - --no-same-owner -C "$4/files" --null -T "$4/paths" &&
    chmod -R u+rwX -- "$4/files" && { mv -T -- "$4/files" "$3" || [ -d "$3" ]; }
status=$?
rm -rf -- "$4"
exit $status
