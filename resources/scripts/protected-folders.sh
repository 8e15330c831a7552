# Says whether deleting in some folders could reach a home, ~/.ssh or the runs.
#
# Usage: protected-folders.sh RUN_ROOT
# Stdin has the folders, one on each line, escaped for `printf %b`. The first protected folder that
# one of them is or holds is printed.
#
# Folders are compared by identity and not by name, which sees through links and bind mounts.

absolute() {
    # shellcheck disable=SC2088 # The tilde is matched here, not expanded.
    case $1 in /*) path=$1;; '~' | '~/'*) path=$HOME${1#?};; *) path=$HOME/$1;; esac
}

# holds FOLDER PATH
holds() {
    # Both the place where a link lies and the place that it leads to count.
    for inner in "$2" "$(realpath -m -- "$2")"; do
        while [ -n "$inner" ]; do
            # shellcheck disable=SC3013 # dash, bash and BusyBox all have -ef.
            [ "$1" -ef "$inner" ] && return
            inner=${inner%/*}
        done
    done
    # shellcheck disable=SC3013
    [ "$1" -ef / ]
}

absolute "${1:-.traindock/runs}"
runs=$path
while IFS= read -r line; do
    name=$(printf %bx "$line")
    absolute "${name%x}"
    # `link/..` is one folder to cd, and another to the kernel.
    for folder in "$(realpath -m -- "$path")" "$(realpath -ms -- "$path")"; do
        [ -d "$folder" ] || continue
        for protected in "$HOME" "$HOME/.ssh" "$runs" "$HOME/.traindock/runs" /root; do
            [ -e "$protected" ] && holds "$folder" "$protected" && printf %s "$protected" && exit
        done
        real=$(realpath -- "$folder")
        case $real in /home/*/*) ;; /home | /home/*) printf %s "$real"; exit;; esac
        folder=$real awk -F: '$3 >= 1000 && index($6 "/", ENVIRON["folder"] "/") == 1 {
            printf "%s", $6; found = 1; exit } END { exit !found }' /etc/passwd && exit
    done
done
exit 0
