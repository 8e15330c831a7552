# Finds the processes of a run's command, and passes Stop on to them. It reads /proc, because an
# image may have neither ps nor pkill.

pause() {
    sleep "$1" 2>/dev/null || sleep 1
}

# For the subshells in which the supervisor's helpers run. They outlast Stop. They also ignore a
# signal that nothing else has a use for, which tells them and their children from the command's.
become_helper() {
    trap '' TERM HUP USR1 VTALRM
}

# read_process PID
# Sets td_parent, td_group, td_session, td_is_helper and td_catches_term. Fails if the process has ended.
read_process() {
    { read -r td_line <"/proc/$1/stat"; } 2>/dev/null || return
    # shellcheck disable=SC2086 # The fields after the program's name are plain words.
    set -- ${td_line##*) }
    [ $# -ge 32 ] && [ "$1" != Z ] || return
    td_parent=$2 td_group=$3 td_session=$4 td_is_helper=$((${31} >> 25 & 1)) td_catches_term=$((${32} >> 14 & 1))
}

# Sets td_command_groups, and td_wrappers to the processes between the supervisor and the command.
# An entrypoint such as tini gives the command a process group of its own, and so does a program
# such as timeout. What has a session of its own, like the workers of torchrun, is left to its parent.
locate_command() {
    td_command_groups=" $$ " td_wrappers=" $$ "
    { read -r td_shell <"${td_work-}/pid"; } 2>/dev/null
    read_process "${td_shell-}" || return 0
    td_command_groups=" $td_group " td_command_session=$td_session td_pid=$td_shell
    while read_process "$td_pid" && [ "$td_pid" != $$ ]; do
        td_wrappers="$td_wrappers$td_pid " td_pid=$td_parent
    done
    for td_pid in /proc/[0-9]*; do
        read_process "${td_pid#/proc/}" || continue
        [ "$td_session" = "$td_command_session" ] || continue
        td_own_group=$td_group
        while [ "$td_parent" != "$td_shell" ] && read_process "$td_parent"; do :; done
        [ "$td_parent" != "$td_shell" ] || td_command_groups="$td_command_groups$td_own_group "
    done
}

# list_group GROUPS IS_HELPER
# Sets td_members to the processes of those groups that are the supervisor's helpers (1), or are
# not (0), and td_parents to their parents.
list_group() {
    td_members='' td_parents=' '
    for td_pid in /proc/[0-9]*; do
        td_pid=${td_pid#/proc/}
        case $td_wrappers in *" $td_pid "*) continue ;; esac
        read_process "$td_pid" || continue
        case $td_is_helper$1 in "$2"*" $td_group "*) td_members="$td_members $td_pid" td_parents="$td_parents$td_parent " ;; esac
    done
}

has_children() {
    case $td_parents in *" $1 "*) return 0 ;; esac
    return 1
}

# Whether one of td_members still writes into the pipe that this process reads.
# shellcheck disable=SC3013 # dash, bash and BusyBox all have -ef.
has_writer() {
    for td_other in $td_members; do
        [ "/proc/$1/fd/0" -ef "/proc/$td_other/fd/1" ] || [ "/proc/$1/fd/0" -ef "/proc/$td_other/fd/2" ] && return
    done
    return 1
}

kill_command() {
    [ -n "${td_wrappers-}" ] || locate_command
    list_group "$td_command_groups" 0
    # shellcheck disable=SC2086 # This is a list of words.
    [ -z "$td_members" ] || kill -KILL $td_members 2>/dev/null
}

kill_helpers() {
    list_group " $$ " 1
    # shellcheck disable=SC2086 # This is a list of words.
    [ -z "$td_members" ] || kill -KILL $td_members 2>/dev/null
}

# stop_command CHILD GRACE
# Sends TERM to the command's processes and waits for all of them, since a shell script may end at
# once while the program that it started is saving. Returns the command's exit status.
#
# A filter such as tee would die of TERM at once, and the code would then die of its next print.
# So a process that reads a pipe and has no handler gets TERM only two seconds after its input ends.
# One that starts programs, such as xargs or a loop, gets it at that end, or it would start the next.
stop_command() {
    td_deadline=$(($(date +%s) + $2)) td_filters='' td_targets='' td_idle_turns=0
    locate_command
    list_group "$td_command_groups" 0
    for td_pid in $td_members; do
        if read_process "$td_pid" && [ "$td_catches_term" = 0 ] && [ -p "/proc/$td_pid/fd/0" ] &&
            { has_writer "$td_pid" || ! has_children "$td_pid"; }; then
            td_filters="$td_filters $td_pid"
        else
            td_targets="$td_targets $td_pid"
        fi
    done
    # With no target, the command is between two programs, or has not begun yet.
    # shellcheck disable=SC2086 # This is a list of words.
    kill -TERM ${td_targets:-$1} 2>/dev/null

    while list_group "$td_command_groups" 0; [ -n "$td_members" ] || read_process "$1"; do
        if [ "$(date +%s)" -gt "$td_deadline" ]; then
            echo "Traindock: the command did not end within $2 s of Stop, and was killed."
            kill_command
            return 137
        fi
        td_unfed=''
        for td_pid in $td_filters; do
            if read_process "$td_pid" && ! has_writer "$td_pid"; then
                td_unfed="$td_unfed $td_pid"
                ! has_children "$td_pid" || kill -TERM "$td_pid" 2>/dev/null
            fi
        done
        if [ -z "$td_unfed" ]; then
            td_idle_turns=0
        elif [ $((td_idle_turns += 1)) = 10 ]; then
            td_idle_turns=0
            # shellcheck disable=SC2086 # This is a list of words.
            kill -TERM $td_unfed 2>/dev/null
        fi
        pause 0.2
    done
    wait "$1"
}
