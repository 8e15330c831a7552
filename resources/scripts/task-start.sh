# Starts a task, unless it runs, and prints `started`. It has to be run in a session of its own.
# Stdin has the secrets, as NAME=value lines, which go into the task's environment and into no file.
#
# Usage: task-start.sh PROCESS_FOLDER JOB_FOLDER NAME [FIRST COUNT SBATCH_OPTION...]
# With a count it submits a job array, which becomes a task of its own. Its jobs are the workers from
# FIRST on.
. ./marked-processes.sh
. ./task-state.sh

list_used_ports() {
    . ./ports-in-use.sh
}

# The record has the line `listens INSIDE WANTED` if the task serves a port, or `listens privately`.
provide_address() {
    read -r _ td_inside td_port <<END
$(grep '^listens ' "$td_task.task")
END
    if [ "$td_inside" = privately ]; then
        td_private=$(mktemp -d /tmp/traindock.XXXXXX) || return
        export TRAINDOCK_SOCKET="$td_private/socket"
        add_event "$td_task" socket "$TRAINDOCK_SOCKET"
    elif [ -n "$td_inside" ]; then
        while [ "$td_port" = 0 ] || list_used_ports | grep -q " $(printf %04X "$td_port")\$"; do
            td_port=$((20000 + $(od -An -N2 -tu2 /dev/urandom) % 10000))
        done
        export TRAINDOCK_PORT="$td_port"
        add_event "$td_task" port "$td_inside" "$td_port"
    fi
}

# It writes both lines of the file `.live`, since Stop relies on their order.
run_task() {
    identify self && echo "$td_identity" >&3 || return
    TRAINDOCK_TASK=$td_task sh "$td_task.sh" 3>&- 4>&- &
    identify $! && echo "$td_identity" >&3
    exec 3>&- 4>&-
    wait $!
    td_code=$?
    kill_marked "TRAINDOCK_TASK=$td_task"
    rm -rf "$td_private"
    # If it was removed meanwhile, the name may be another task's by now.
    # shellcheck disable=SC3013 # dash, bash and BusyBox all have -ef.
    [ ! "$td_task.out" -ef /dev/stdout ] || end_task "$td_task" $td_code
}

start_process() {
    td_private=''
    add_event "$td_task" started "$(date +%s)"
    provide_address || return
    # A function's own redirections would keep copies of the connection's streams open.
    # cat waits until run_task has closed 4.
    { { exec 4>&1 </dev/null >>"$td_task.out" 2>&1 && run_task; } & } | cat
    [ -s "$td_task.live" ] || [ ! -e "$td_task.live" ]
}

submit_job() {
    add_event "$td_task" submitted "$(date +%s)"
    sbatch --parsable "$@" >&3
}

locate_task "$1" "$2" "$3" || { echo "No such task: $3" >&2 && exit 1; }
[ -n "$td_is_job" ] || settle_processes "$1"
td_task=$1/$3
[ -z "$td_is_job" ] || td_task=$2/$3
td_script=$td_task.sh
shift 3
td_lacking=$(sed -n 's/^secrets //p' "$td_task.task")
while IFS= read -r td_line; do export "${td_line?}" && td_lacking=''; done
[ -z "$td_lacking" ] || [ -e "$td_task.live" ] || { echo "lacks $td_lacking" && exit; }
if [ $# -gt 0 ]; then
    td_task=${td_task%0}-$1
    (set -C && printf '%s\n' '{}' "worker -$1" "array $2" "created $(date +%s)" >"$td_task.task") || exit
fi
(set -C && : >"$td_task.live") 2>/dev/null || { [ -e "$td_task.live" ] && echo started; exit; }
exec 3>>"$td_task.live"
cd || cd /
if [ -z "$td_is_job" ]; then
    start_process
elif [ $# = 0 ]; then
    submit_job "$td_script"
else
    td_first=$1
    shift 2
    submit_job "$@" "$td_script" "$td_first"
fi && echo started && exit
end_task "$td_task" 125 REFUSED
