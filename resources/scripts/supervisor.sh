# Runs a run's command, and keeps the record of it in the run's state folder. It needs nothing from
# the engine or scheduler that starts it. docs/runs.md describes the files that it writes.
#
# Usage: supervisor.sh OPTION VALUE... -- COMMAND
#   --state FOLDER      The run's state folder.
#   --outputs FOLDER    The run's outputs folder.
#   --grace SECONDS     How long the command may take to save after Stop.
#   --log-limit BYTES   The most that the log may take on the disk.
#   --secrets NAMES     Variables whose values are masked in the log.
#   --owner UID:GID     Who is given the log, and the outputs once the command has ended.
#   --through WORDS     The image's entrypoint, quoted for the shell.
#   --cards CARDS       The GPUs that the run may use, each as INDEX=UUID.
#   --marks FOLDER      Where all runs on this server mark their GPUs.
#   --claim CLAIM       How it takes its GPUs: "wait COUNT", "hold" or "share".
#   --time SECONDS      After that long, the command is stopped.
#   --retries COUNT     How often it is started again after a failure that is worth retrying.
#   --resume CODE       The command that goes on from $TRAINDOCK_CHECKPOINT.
#   --results FOLDER    Where the command writes its checkpoints.
#
# TERM, INT, HUP and USR1 all mean Stop, and ALRM means that the time limit is reached.
#
# In a Slurm job, slurm-job.sh sets these variables:
#   TRAINDOCK_CARDS        Stands for --cards.
#   TRAINDOCK_NODES        With several, the first node's input is the output of the others.
#   TRAINDOCK_RANK         The node's number, from 0.
#   TRAINDOCK_RESTARTS     How often the job has been requeued. After that it goes on from a checkpoint.
#   TRAINDOCK_MAY_REQUEUE  After TERM or ALRM it then notes no ending, and exits with 75.

. ./entrypoint.sh
. ./gpu-wait.sh
. ./log-write.sh
. ./processes.sh
. ./resources.sh
. ./retry.sh

# The command's processes are known by their process group, so that group must be this run's alone.
read_process $$
[ "$td_group" = $$ ] || exec setsid sh "$0" "$@"

# The command inherits the environment, so a variable that is exported there must not be set here.
# All names in the supervisor and its libraries therefore start with td_.
td_state='' td_outputs='' td_grace=60 td_log_limit=67108864 td_secrets='' td_owner=''
td_through='' td_cards='' td_marks='' td_claim='' td_began=0 td_stopping='' td_code=125
td_time='' td_timed_out='' td_retries=0 td_resume='' td_results=''
while [ $# -gt 1 ]; do
    case $1 in
    --state) td_state=$2 ;;
    --outputs) td_outputs=$2 ;;
    --grace) td_grace=$2 ;;
    --log-limit) td_log_limit=$2 ;;
    --secrets) td_secrets=$2 ;;
    --owner) td_owner=$2 ;;
    --through) td_through=$2 ;;
    --cards) td_cards=$2 ;;
    --marks) td_marks=$2 ;;
    --claim) td_claim=$2 ;;
    --time) td_time=$2 ;;
    --retries) td_retries=$2 ;;
    --resume) td_resume=$2 ;;
    --results) td_results=$2 ;;
    --) shift && break ;;
    *) echo "Traindock: the supervisor has no option $1." >&2 && exit 125 ;;
    esac
    shift 2
done

# note FILE LINE
# The line is padded and written in place. After the first time that takes no new block, so it
# also works once the disk is full.
note() {
    (umask 022 && printf '%-63s\n' "$2" 1<>"$td_state/$1")
}

# Only a container has its own control group at the top.
count_oom_kills() {
    td_own=''
    [ -z "${TRAINDOCK_RUN-}" ] || td_own=$(sed -n 's/^[0-9]*:memory://p; s/^0:://p' /proc/self/cgroup | head -n 1)
    [ -d "/sys/fs/cgroup$td_own" ] || [ -d "/sys/fs/cgroup/memory$td_own" ] || td_own=''
    cat "/sys/fs/cgroup$td_own/memory.events" "/sys/fs/cgroup/memory$td_own/memory.oom_control" 2>/dev/null |
        sed -n 's/^oom_kill //p'
}

# Sets td_script and td_from for another try.
choose_start() {
    td_script=$1 td_from='the beginning'
    if [ -n "$td_resume" ] && find_whole_checkpoint "$td_results" "$td_began"; then
        export TRAINDOCK_CHECKPOINT="$td_checkpoint"
        td_script=$td_resume td_from=$td_checkpoint
    fi
}

# wait_for_log TENTHS_OF_A_SECOND
wait_for_log() {
    td_turns=$(($1 * 5))
    while kill -0 "$td_logger" 2>/dev/null && [ $((td_turns -= 1)) -ge 0 ]; do pause 0.02; done
}

finish() {
    trap '' TERM INT HUP USR1 ALRM
    td_finished=$(date +%s) td_oom=''
    [ "$(count_oom_kills)" = "$td_oom_kills" ] || td_oom=oom
    exec >/dev/null 2>&1
    # A process that the command has left behind may hold the log's pipe open.
    wait_for_log 30
    kill_command
    wait_for_log 20
    [ -z "$td_owner" ] || chown -hR "$td_owner" "$td_outputs"
    if [ "$td_stopping" = interrupted ] && [ -n "${TRAINDOCK_MAY_REQUEUE-}" ] && [ "$td_rank" = 0 ]; then
        td_code=75
    else
        note ended "1 $td_code $td_began $td_finished $td_oom $td_timed_out"
    fi
    rm -rf "$td_work"
    kill_helpers
    exit "$td_code"
}

note_stops() {
    trap 'td_stopping=asked' INT HUP USR1
    trap 'td_stopping=${td_stopping:-interrupted}' TERM
    trap 'td_stopping=${td_stopping:-interrupted} td_timed_out=time' ALRM
}

note_stops
td_rank=${TRAINDOCK_RANK:-0} td_retry=${TRAINDOCK_RESTARTS:-0} td_cards=${td_cards:-${TRAINDOCK_CARDS-}}
[ "$td_retry" = 0 ] || read -r td_began <"$td_state/began"
td_began=${td_began:-0}
[ "$td_rank" = 0 ] || { td_state=$td_state/node-$td_rank && mkdir -p "$td_state"; }
if ! { { [ "$td_began" != 0 ] || note began ''; } && note ended ''; }; then
    echo "Traindock: the run cannot write to its folder on the server. It must run as your account or as root." >&2
    exit 125
fi
make_work_folder "$td_state" || exit 125
mkfifo -m 600 "$td_work/log" || exit 125
td_oom_kills=$(count_oom_kills)

if [ "$td_rank" = 0 ]; then
    (become_helper && write_log "$td_state" "$td_log_limit" "$td_secrets" "$td_owner") <"$td_work/log" &
else
    (become_helper && cat) <"$td_work/log" &
fi
td_logger=$!
exec >"$td_work/log" 2>&1
if [ "${TRAINDOCK_NODES:-1}" != 1 ]; then
    # The nodes would not start again together.
    td_retries=0
    [ "$td_rank" != 0 ] || { (become_helper && cat) <&5 5<&- & } 5<&0
fi
trap finish EXIT

# Until the command begins there is nothing to save, so Stop ends the run at once.
trap 'td_code=143; exit' TERM INT HUP USR1
[ -z "$td_stopping" ] || { td_code=143 && exit; }
if [ -n "$td_claim" ]; then
    # shellcheck disable=SC2086 # Both are lists of words.
    claim_gpus $td_claim $td_cards || { td_code=1 && exit; }
elif [ -n "${TRAINDOCK_CARDS-}" ]; then
    td_indexes=$(echo "$td_cards" | sed 's/=[^ ]* */,/g; s/,$//')
    note_gpus "$td_state"
fi
note_stops

# Docker 29 starts with a soft limit of 1,024 open files, which a DataLoader soon uses up. Some
# programs walk through all that they may have, so the limit is not raised without end.
# shellcheck disable=SC3045 # Every sh on Linux has these options.
[ "$(ulimit -Sn)" -ge 65536 ] 2>/dev/null || ulimit -Sn 524288 2>/dev/null || ulimit -Sn "$(ulimit -Hn)"

# It goes on PYTHONPATH after the entrypoint, which may set that.
export TRAINDOCK_PYTHON="${0%/*}/python"
td_script=$1
if [ "$td_began" = 0 ]; then
    td_began=$(date +%s)
else
    choose_start "$1"
    [ "$td_rank" != 0 ] || printf '\nTraindock: the job was requeued, and goes on from %s.\n' "$td_from"
fi
note began "$td_began"
(become_helper && record_resources "$td_state/resources" "$td_outputs" "$td_cards") \
    >/dev/null 2>&1 9>&- &

if [ -n "$td_time" ]; then
    (become_helper && sleep "$td_time" && kill -ALRM $$) >/dev/null 2>&1 9>&- &
fi

while :; do
    run_command "$td_through" "$td_script" </dev/null &
    td_child=$!
    [ -n "$td_stopping" ] || wait "$td_child"
    td_code=$?
    [ -z "$td_stopping" ] || break
    [ $td_code != 0 ] && [ $((td_retry += 1)) -le "$td_retries" ] || exit
    [ "$(count_oom_kills)" = "$td_oom_kills" ] && is_worth_retrying "$td_code" "$td_state" || exit
    kill_command
    choose_start "$1"
    printf '\nTraindock: retry %s of %s after exit code %s, from %s.\n' "$td_retry" "$td_retries" "$td_code" "$td_from"
    # Whatever has failed gets a moment to come back.
    sleep $((2 * td_retry)) >/dev/null 2>&1 &
    [ -n "$td_stopping" ] || wait $!
    [ -z "$td_stopping" ] || exit
done
trap '' TERM INT HUP USR1 ALRM
[ -z "$td_timed_out" ] || printf '\nTraindock: the time limit is reached, so the command is asked to save and end.\n'
stop_command "$td_child" "$td_grace"
td_code=$?
