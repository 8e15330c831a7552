# Runs shell code through an image's entrypoint, which may set up its environment.
#
# Entrypoints pass their arguments on in many ways, such as an unquoted $@ or sh -c "$*". Only
# plain words survive all of those, so the code is put into a file and the entrypoint gets its path.

# make_work_folder LAST_RESORT
# Sets td_work to a new folder. An entrypoint that changes the user can still use its files.
make_work_folder() {
    read -r td_work_name </proc/sys/kernel/random/uuid
    for td_work in /tmp /dev/shm "$1"; do
        td_work=$td_work/.traindock-$td_work_name
        mkdir -m 711 "$td_work" 2>/dev/null && return
    done
    echo "Traindock: neither /tmp nor /dev/shm can be written." >&2
    return 1
}

# Whether the words name a shell script that never mentions its arguments. One that ends by reading
# another script may leave them to that.
ignores_arguments() {
    for td_word; do
        case $td_word in *entrypoint*) td_word=$(command -v "$td_word" || echo "$td_word") ;; *) continue ;; esac
        [ -f "$td_word" ] && { echo "$td_word"; head -n 1 "$td_word"; } | grep -qE '[.]sh$|^#!.*sh( |$)' &&
            ! grep -qE '[$][{]?[@*1]|for +[A-Za-z_]+ *(;|do|$)' "$td_word" &&
            ! grep . "$td_word" | tail -n 1 | grep -qE '^[[:space:]]*(\.|source)[[:space:]]' &&
            return
    done
    return 1
}

has_begun() {
    # The command itself may have emptied /tmp.
    { read -r td_pid <"$td_work/pid"; } 2>/dev/null || td_pid=gone
    [ -n "$td_pid" ]
}

# An entrypoint may take its time to set things up, but it may also never get to the command.
watch_entrypoint() {
    sleep 60 >/dev/null 2>&1
    has_begun || echo "Traindock: the image's entrypoint has not begun the command after a minute." >&2
    sleep 1740 >/dev/null 2>&1
    # It stays until it is killed, so that its process ID cannot have become another's by then.
    while has_begun; do sleep 86400 >/dev/null 2>&1; done
    echo "Traindock: the image's entrypoint did not begin the command within 30 minutes." >&2
    kill $$
}

# run_command ENTRYPOINT CODE
# Returns the code's own exit status, whatever the entrypoint makes of it. The process ID of the
# shell that waits for the code is in $td_work/pid once the code has begun.
run_command() {
    (
        umask 022
        printf '%s\n' "$2" >"$td_work/code"
        printf '%8s\n' '' | tee "$td_work/pid" >"$td_work/status"
        chmod 666 "$td_work/pid" "$td_work/status"
        # shellcheck disable=SC2016 # This is the text of another script.
        printf '%s\n' 'echo $$ 1<>"${0%/*}/pid"; trap : TERM' \
            '[ -z "${TRAINDOCK_PYTHON-}" ] ||' \
            'export TRAINDOCK_FORMER_PYTHONPATH="${PYTHONPATH-}" PYTHONPATH="$TRAINDOCK_PYTHON${PYTHONPATH:+:$PYTHONPATH}"' \
            'sh -c "$(cat "${0%/*}/code")"; td_status=$?' \
            'echo $td_status 1<>"${0%/*}/status"; exit $td_status' >"$td_work/run"
    ) || return 125
    eval "set -- $1"
    if ignores_arguments "$@"; then
        echo "Traindock: the image's entrypoint ignores its arguments, so it is left out." >&2
        set --
    fi
    # A shell starts background jobs with INT and QUIT ignored, and Python would keep them so. GNU's
    # env can undo that from version 8.31, and its timeout does so in passing. BusyBox has no way.
    td_reset='env --default-signal=INT,QUIT'
    $td_reset true 2>/dev/null || td_reset='timeout --foreground 0'
    $td_reset true 2>/dev/null || td_reset=''

    if [ $# = 0 ]; then
        $td_reset sh "$td_work/run"
        return
    fi
    watch_entrypoint &
    td_watch=$!
    $td_reset "$@" sh "$td_work/run"
    td_status=$?
    kill "$td_watch" 2>/dev/null
    read -r td_own_status <"$td_work/status"
    [ -z "$td_own_status" ] || return "$td_own_status"
    if has_begun; then
        # The entrypoint has put the command into the background, or was killed.
        while [ $td_status = 0 ] && [ -e "/proc/$td_pid/cwd" ]; do
            sleep 1
        done
        read -r td_own_status <"$td_work/status"
        return "${td_own_status:-$((td_status == 0 ? 125 : td_status))}"
    fi
    if [ $td_status != 0 ]; then
        echo "Traindock: the image's entrypoint ended with code $td_status before the command began." >&2
        return $td_status
    fi
    echo "Traindock: the image's entrypoint did not run the command, so it is run without it." >&2
    $td_reset sh "$td_work/run"
}
