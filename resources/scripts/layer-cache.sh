# Looks after a server's cache of layers. A layer is NAME.part while it arrives, NAME.new once it is
# whole, and NAME once Docker has loaded it.
#
# Usage: layer-cache.sh CACHE ACTION [ARGUMENT...]

# keep_within BYTES TEST...
# Deletes the oldest of the files that find's test selects, until the rest fit.
keep_within() {
    room=$1
    shift
    find . -maxdepth 1 -type f "$@" -printf '%T@ %s %f\n' | sort -rn | while read -r _ size file; do
        if [ "$size" -le "$room" ]; then room=$((room - size)); else rm -f "./$file"; fi
    done
}

# shellcheck disable=SC3067 # dash, bash and BusyBox all have -O.
[ ! -L "$1" ] && [ -O "$1" ] || exit 0
cd -- "$1" || exit
action=$2
shift 2
case $action in
settle) # LOADED_LAYERS SUPERSEDED_LAYERS CAPACITY
    for layer in $1; do
        mv -f "$layer.new" "$layer"
        touch -c "$layer"
    done 2>/dev/null
    for layer in $2; do rm -f "$layer"; done
    keep_within "$3" ! -name '*.*'
    ;;
trim) # SPARED_LAYERS CAPACITY
    for layer in $1; do touch -c "$layer.new" "$layer.part"; done
    find . -maxdepth 1 -type f -name '*.*' -mtime +2 -delete
    # What has changed in the last minutes belongs to a ship that is still going on.
    keep_within "$2" -name '*.*' -mmin +10
    ;;
audit)
    for file in *; do
        case $file in *.part) continue ;; esac
        [ "$(sha256sum <"$file")" = "${file%.new}  -" ] || rm -f "./$file"
    done
    exit 0
    ;;
discard) rm -f "$1.part" ;;
sizes) find . -maxdepth 1 -type f -printf '%s\n' ;;
clear) find . -maxdepth 1 -type f -delete ;;
esac
