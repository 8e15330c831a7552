# Enters a folder and lists it, for the scripts that send and receive files.
#
# Usage: folder-open.sh FOLDER MARKER old|new|any SELECTION
# A missing folder is an error with `old`, is made with `new`, and counts as empty with `any`.
# SELECTION is `children`, or the size of a list of paths on stdin; 0 means the whole tree.
#
# A script that includes this one can use `take N`, which passes on exactly N bytes of stdin; `mark`,
# which ends a frame; `decode`, which sets `name` from an escaped path; `format`, for find's
# -printf; and descriptor 3, a copy of stdout.
#
# The listing is compressed because it crosses a link that is still in TCP's slow start.

marker=$2 partial=.traindock-partial
export format='%y %m %s %T@\0%p\0%l\0'
mark() { printf %s "$marker"; }
take() { dd bs=256K iflag=fullblock,count_bytes count="$1" status=none; }
decode() { name=$(printf %bx "$1"); name=${name%x}; }
# shellcheck disable=SC2016 # Another shell expands what is in single quotes.
list() {
    case $1 in
    children) find . -ignore_readdir_race -maxdepth 1 -printf "$format";;
    0) find . -ignore_readdir_race -name $partial -prune -o -printf "$format";;
    *) take "$1" | xargs -0 sh -c 'find "$@" -name "$0" -prune -o -printf "$format"' $partial;;
    esac
}
exec 3>&1
decode "$1"
# shellcheck disable=SC2088 # The tilde is matched here, not expanded.
case $name in /*) ;; '~' | '~/'*) name=$HOME${name#?};; *) name=$HOME/$name;; esac
if [ "$3" = any ] && [ ! -e "$name" ]; then
    printf %s "$name"; mark; mark; mark; : | gzip -1; mark; mark
    exit
fi
[ "$3" != new ] || [ -d "$name" ] || mkdir -p -- "$name" || exit
cd -- "$name" || exit
printf %s "$PWD"; mark
stat -f -c '%b %a %S' . 2>/dev/null; mark
[ ! -d $partial ] || (cd $partial && find . -maxdepth 1 -type f -printf "$format") 2>/dev/null; mark
errors=$({ list "$4" | gzip -1 >&3; } 2>&1); mark
printf %s "$errors"; mark
