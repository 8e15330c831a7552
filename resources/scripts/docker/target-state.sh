# Prints what bears on shipping an image here, in five sections with a NUL between them: the codec,
# the disk of the images, the disk of the cache, the cached layers, and the layers of each image.
#
# Usage: target-state.sh CACHE IMAGE_FOLDER

. ./codec.sh

print_codec
printf '\0'; df -Pk -- "$2"
printf '\0'
# shellcheck disable=SC2174,SC3067 # Only the cache itself has to be private, and every sh has -O.
if mkdir -p -m 700 -- "$1" && [ ! -L "$1" ] && [ -O "$1" ]; then
    df -Pk -- "$1"; printf '\0'; find "$1" -maxdepth 1 -type f -printf '%T@ %s %f\n' | sort -rn
else printf '\0'; fi 2>/dev/null
printf '\0'; ids=$(run docker images --all --quiet --no-trunc) || exit
# An image may be removed between the two calls, so this one may fail.
# shellcheck disable=SC2086 # This is a list of words.
[ -z "$ids" ] || run docker image inspect --format '{{.Id}}{{range .RootFS.Layers}} {{.}}{{end}}' $ids
exit 0
