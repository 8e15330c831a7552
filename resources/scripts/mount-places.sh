# Defines the functions that put folders into a run's own, where no engine does that.

# link_folder SOURCE PLACE
# What the snapshot has at that place goes, as a mount would hide it. Nothing outside the run does.
link_folder() {
    mkdir -p -- "${2%/*}" || exit 125
    case $(readlink -f -- "${2%/*}")/ in
    "$(readlink -f -- "$TRAINDOCK_RUN")"/*) [ -L "$2" ] || rm -rf -- "$2" ;;
    esac
    [ "$(readlink -- "$2")" = "$1" ] || ln -sfT -- "$1" "$2" || [ "$(readlink -- "$2")" = "$1" ] || exit 125
}

# make_mount_point SOURCE PLACE
make_mount_point() {
    [ -e "$2" ] || if [ -d "$1" ]; then mkdir -p -- "$2"; else mkdir -p -- "${2%/*}" && : >"$2"; fi
}

# share_folder FOLDER
# All accounts mark their GPUs there. One that another account has made a link of is not used.
share_folder() {
    mkdir -m 777 -- "$1" 2>/dev/null
    [ -d "$1" ] && [ ! -L "$1" ] && return
    echo "Traindock: $1 is no folder, so the GPUs cannot be marked as taken." >&2
    exit 125
}
