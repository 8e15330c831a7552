# Loads an image from stdin, and prints what Docker then knows of it.
#
# Usage: load.sh CODEC [CACHE]
# With a cache, stdin is a recipe. Otherwise it is the archive itself.

. ./codec.sh
. ./layer-assemble.sh

filter='cat'
if [ -n "$2" ]; then
    filter=assemble
    cd -- "$2" 2>/dev/null || true # A recipe need not refer to the cache.
fi
said=$(unpack "$1" | $filter | feed docker load --quiet)
status=$?
printf '%s\n' "$said" >&2
[ $status = 0 ] || exit $status
# Docker's last word is the image's name or ID.
loaded=$(printf '%s\n' "$said" | grep '^Loaded image' | tail -n 1)
[ -z "$loaded" ] || run docker image inspect -- "${loaded##* }"
exit 0
