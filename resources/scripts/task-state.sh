# The files of tasks that no engine keeps, and finding out which of them have ended without a word.
# docs/runs.md describes the files. A task is named by its path, without the endings.

# add_event TASK WORD...
add_event() {
    td_file=$1.task
    shift
    [ ! -e "$td_file" ] || echo "$*" >>"$td_file"
}

# end_task TASK EXIT_CODE [SLURM_STATE [REASON]]
end_task() {
    add_event "$1" ended "$(date +%s)" "$2" "${3-}" "${4-}"
    rm -f "$1.live"
}

# identify PID|self
# Sets td_identity to the ID and the start time, which a later process with that ID cannot match.
identify() {
    { read -r td_line <"/proc/$1/stat"; } 2>/dev/null || return
    td_identity=${td_line%% *}
    # shellcheck disable=SC2086 # The fields after the program's name are plain words.
    set -- ${td_line##*) }
    td_identity="$td_identity ${20}"
    # In a container, nothing may ever collect a process that has ended.
    [ "$1" != Z ]
}

# is_alive IDENTITY
is_alive() {
    [ -n "$1" ] && identify "${1% *}" && [ "$td_identity" = "$1" ]
}

# has_process TASK
# Sets td_own to the identity of the task's own process, which is empty until that has begun. Fails
# if both it and the process that waits for it are gone.
has_process() {
    td_waiter='' td_own=''
    { read -r td_waiter && read -r td_own; } <"$1.live"
    is_alive "$td_waiter" || is_alive "$td_own"
}

# is_being_started TASK
is_being_started() {
    [ ! -s "$1.live" ] && [ -n "$(find "$1.live" -mmin -5)" ]
}

# settle_processes FOLDER
settle_processes() {
    for td_live in "$1"/*.live; do
        td_task=${td_live%.live}
        is_being_started "$td_task" || has_process "$td_task" || [ ! -e "$td_live" ] || end_task "$td_task" 137
    done 2>/dev/null
}

# ask_squeue FOLDER
# One answer serves all runs and all desktops. It is renewed twice a minute, and sooner for a while
# after a job has entered the queue or has been interrupted.
ask_squeue() {
    td_now=$(date +%s) td_pause=30
    for td_since in $(for td_live in "$1"/*.live; do tail -n 1 "${td_live%.live}.task"; done |
        sed -nE 's/^(submitted|requeued|interrupted) ([0-9]+).*/\2/p'); do
        [ $((td_now - td_since)) -ge 2 ] || return 0
        td_pause=$(((td_now - td_since) / 2 < td_pause ? (td_now - td_since) / 2 + 1 : td_pause))
    done
    td_asked=0
    read -r td_asked <"$1/.asked"
    [ $((td_now - td_asked)) -ge $td_pause ] || [ "$td_asked" -gt "$td_now" ] || return 0
    echo "$td_now" >"$1/.asked"
    { echo "$td_now" && SLURM_TIME_FORMAT=%s timeout 20 squeue -h -a -t all -u "$(id -un)" -o '%i|%T|%r|%S|%N'; } \
        >"$1/.queue.$$" && mv "$1/.queue.$$" "$1/.queue"
    rm -f "$1/.queue.$$"
}

# Why a job that Slurm has forgotten has ended. Not every cluster has sacct.
recall_job_state() {
    td_state=$(timeout 20 sacct -nPX -j "$2" -o State | sed -n '$s/ .*//p')
    [ -n "$td_state" ] || td_state=$(tail -n 20 "$1.out" | sed -n 's/.*DUE TO TIME LIMIT.*/TIMEOUT/p
        s/.*DUE TO PREEMPTION.*/PREEMPTED/p; s/.*DUE TO NODE FAILURE.*/NODE_FAIL/p
        s/.* JOB .* CANCELLED AT [^ ]* \*.*/CANCELLED/p' | tail -n 1)
}

# settle_job TASK JOB
settle_job() {
    td_rows=$(grep -E "^$2(_[^|]*)?\|" "${1%/*}/.queue")
    # A job array is a task only for as long as some of its jobs have not begun.
    ! grep -q '^array ' "$1.task" || td_rows=$(printf '%s\n' "$td_rows" | grep -F '|PENDING|') || td_rows='|COMPLETED'
    IFS='|' read -r _ td_state td_reason _ <<END
$td_rows
END
    case $td_state:$td_reason in
    PENDING:Partition*Limit | PENDING:PartitionConfig | PENDING:DependencyNeverSatisfied | PENDING:BadConstraints | \
        PENDING:Invalid* | PENDING:*NotAllowed | PENDING:*Max*PerJob* | PENDING:*Max*PerNode* | PENDING:QOSMin* | \
        PENDING:launch?failed*)
        scancel --state=PENDING "$2" && end_task "$1" 125 REFUSED "$td_reason"
        return
        ;;
    :) recall_job_state "$1" "$2" ;;
    COMPLETED:* | FAILED:* | CANCELLED:* | TIMEOUT:* | NODE_FAIL:* | PREEMPTED:* | OUT_OF_MEMORY:* | BOOT_FAIL:* | DEADLINE:*) ;;
    *) return ;;
    esac
    td_code=$(tail -n 1 "$1.task" | sed -n 's/^interrupted [0-9]* //p')
    [ ! -e "$1.live" ] || end_task "$1" "${td_code:-137}" "${td_state:-UNKNOWN}" "$td_reason"
}

# settle_jobs FOLDER
settle_jobs() {
    for td_live in "$1"/*.live; do [ -e "$td_live" ] || return 0; done
    ask_squeue "$1"
    read -r td_answered <"$1/.queue" || return 0
    for td_live in "$1"/*.live; do
        IFS=';' read -r td_job _ <"$td_live"
        if [ -z "$td_job" ]; then
            is_being_started "${td_live%.live}" || [ ! -e "$td_live" ] || end_task "${td_live%.live}" 125
        elif [ "$(stat -c %Y "$td_live")" -lt "$td_answered" ]; then
            settle_job "${td_live%.live}" "$td_job"
        fi
    done
}

# settle_tasks PROCESS_FOLDER JOB_FOLDER
settle_tasks() {
    settle_processes "$1"
    [ -z "$2" ] || settle_jobs "$2" 2>/dev/null
}

# locate_task PROCESS_FOLDER JOB_FOLDER NAME
# Sets td_task, and td_is_job if it is Slurm's.
# shellcheck disable=SC2034 # The scripts that include this one use it.
locate_task() {
    td_task=$1/$3 td_is_job=''
    [ -e "$td_task.task" ] || [ -z "$2" ] || td_task=$2/$3 td_is_job=1
    [ -e "$td_task.task" ]
}
