# Ends a task, and perhaps removes its files.
#
# Usage: task-stop.sh PROCESS_FOLDER JOB_FOLDER NAME SECONDS|remove|remove-idle
# With seconds it sends Stop, and kills after that time. `remove-idle` exits with 3 if the task runs.
. ./marked-processes.sh
. ./task-state.sh

is_over() {
    [ ! -e "$td_task.live" ] || tail -n 1 "$td_task.task" | grep -q '^ended '
}

stop_process() {
    td_deadline=$(($(date +%s) + $1)) td_told=''
    until is_over || [ "$(date +%s)" -ge $td_deadline ]; do
        if ! is_being_started "$td_task"; then
            has_process "$td_task" || break
            [ -n "$td_told" ] || ! is_alive "$td_own" || { kill -TERM "${td_own% *}"; td_told=1; }
        fi
        sleep 0.1
    done
    is_over && return
    kill_marked "TRAINDOCK_TASK=$td_task"
    sleep 0.2
    is_over || end_task "$td_task" 137
}

# Of a job array, only the jobs that have not begun are cancelled.
withdraw_array() {
    td_first=${td_task##*-} td_next=0
    while [ -e "${td_task%--*}-$((td_first + td_next)).task" ]; do td_next=$((td_next + 1)); done
    [ $td_next -ge "$1" ] || scancel --quiet --state=PENDING "${td_job}_[$td_next-$(($1 - 1))]" || return
    end_task "$td_task" 0
}

# A plain scancel would give the code only the time that the cluster's KillWait allows.
stop_job() {
    IFS=';' read -r td_job _ <"$td_task.live"
    td_count=$(sed -n 's/^array //p' "$td_task.task")
    [ -z "$td_count" ] || { withdraw_array "$td_count"; return; }
    td_deadline=$(($(date +%s) + $1)) td_code=143
    if [ "$1" != 0 ] && [ "$(squeue -h -j "$td_job" -o %T)" = RUNNING ]; then
        td_code=137
        # Until the job has said that it runs, the signal would kill its script.
        until is_over || [ "$(date +%s)" -ge $td_deadline ]; do
            if [ -z "${td_told-}" ] && tail -n 1 "$td_task.task" | grep -q '^running '; then
                scancel --quiet --batch --signal=USR2 "$td_job" || break
                td_told=1
            fi
            sleep 0.3
        done
        is_over && return
    fi
    scancel --quiet "$td_job" || return
    is_over || end_task "$td_task" $td_code
}

locate_task "$1" "$2" "$3" || exit 0
case $4 in remove*) td_patience=0 ;; *) td_patience=$4 ;; esac
if is_over; then
    :
elif [ "$4" = remove-idle ]; then
    exit 3
elif [ -n "$td_is_job" ]; then
    stop_job "$td_patience" || exit
else
    stop_process "$td_patience" 2>/dev/null
fi
case $4 in remove*) rm -f "$td_task.sh" "$td_task.out" "$td_task.live" "$td_task.task" ;; esac
