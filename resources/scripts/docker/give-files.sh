# Gives files of a container's image to an account, in a container that has not started yet. Docker
# cannot change an owner there, so a second container makes copies, which then take their place.
#
# Usage: give-files.sh CONTAINER IMAGE UID:GID
# Stdin has the paths, one on each line and without the first slash.

# shellcheck disable=SC2016 # The container's shell expands these.
copy='cd / && while IFS= read -r path; do set -- "$@" "./$path"; done && chown "$0" "$@" && tar -cf - "$@"'
cat | feed docker run --rm -i --log-driver none --network none --user 0 --entrypoint sh "$2" -c "$copy" "$3" |
    feed docker cp - "$1:/"
