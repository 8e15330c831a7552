# The first process of a run's Slurm job. It runs the task's script on each node, passes on Stop and
# the warning of the time limit, and requeues the job when that is wanted.
#
# Usage: slurm-job.sh TASK RUN_FOLDER RETRIES [FIRST_WORKER]
#        slurm-job.sh --node TASK
# Slurm sends USR1 before the time limit, and TERM when it cancels or preempts the job. Traindock
# sends USR2 for Stop.
. ./task-state.sh

# Sets TRAINDOCK_CARDS to the job's cards on this node, each as INDEX=UUID. Where the job sees only
# its own, nvidia-smi numbers them anew.
find_cards() {
    TRAINDOCK_CARDS=$(timeout 20 nvidia-smi --query-gpu=index,uuid --format=csv,noheader,nounits 2>/dev/null |
        awk -F ', ' -v visible=",${CUDA_VISIBLE_DEVICES-}," -v own="${SLURM_JOB_GPUS-}" '
            BEGIN { split(own, numbers, ",") }
            index(visible, "," $1 ",") || index(visible, "," $2 ",") {
                printf "%s=%s ", ++count in numbers ? numbers[count] : $1, $2
            }')
    export TRAINDOCK_CARDS
}

# run_script SCRIPT
# Lightning and many scripts take these variables as a sign that srun has started their processes.
run_script() {
    unset SLURM_NTASKS SLURM_NPROCS SLURM_NTASKS_PER_NODE SLURM_PROCID SLURM_LOCALID
    [ -z "${CUDA_VISIBLE_DEVICES-}" ] || find_cards
    exec sh "$1"
}

# A signal ends a wait, but the run may still be saving.
wait_for_script() {
    while wait "$td_child"; td_code=$?; identify "$td_child"; do :; done
}

# On the other nodes, the end of the input means Stop, since srun passes signals to every process.
if [ "$1" = --node ]; then
    export TRAINDOCK_RANK=$((SLURM_PROCID + 1))
    trap : TERM
    run_script "$2.sh" </dev/null &
    td_child=$!
    exec 3<&0
    { read -r _ <&3; kill -USR1 $td_child; } >/dev/null 2>&1 &
    wait_for_script
    exit $td_code
fi

td_task=$1 td_script=$1.sh td_run=$2 td_cause='' td_child='' td_others=''
export TRAINDOCK_RESTARTS="${SLURM_RESTART_COUNT:-0}" TRAINDOCK_NODES="${SLURM_JOB_NUM_NODES:-1}" TRAINDOCK_RANK=0
[ "$TRAINDOCK_RESTARTS" -ge "$3" ] || export TRAINDOCK_MAY_REQUEUE=1
if [ -n "${SLURM_ARRAY_TASK_ID-}" ]; then
    export TRAINDOCK_WORKER=$(($4 + SLURM_ARRAY_TASK_ID))
    td_array=${1%0}-$4 td_task=${1%0}$TRAINDOCK_WORKER
    [ -e "$1.task" ] || exit 0
    [ -e "$td_task.task" ] || printf '%s\n' '{}' "worker $TRAINDOCK_WORKER" "created $(date +%s)" >"$td_task.task"
    echo "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" >"$td_task.live"
fi
export TRAINDOCK_TASK="$td_task" MASTER_PORT=$((20000 + SLURM_JOB_ID % 10000))
[ "$TRAINDOCK_NODES" = 1 ] || export MASTER_ADDR="$SLURMD_NODENAME"

# pass_on CAUSE SIGNAL
# shellcheck disable=SC2317 # The traps call it.
pass_on() {
    [ "$td_cause" = stop ] || td_cause=$1
    [ -z "$td_child" ] || kill "-$2" "$td_child" 2>/dev/null
    exec 4>&-
}
trap 'pass_on time ALRM' USR1
trap 'pass_on stop USR1' USR2
trap 'pass_on slurm TERM' TERM
add_event "$td_task" running "$(date +%s)" "${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}" \
    "$TRAINDOCK_RESTARTS" "$SLURM_JOB_NODELIST"
if [ -e "$td_run/stop-requested" ] || [ "$td_cause" = stop ]; then
    end_task "$td_task" 143
    exit 0
elif [ "$TRAINDOCK_RESTARTS" -gt "$3" ]; then
    end_task "$td_task" 125 PREEMPTED
    exit 1
fi

if [ "$TRAINDOCK_NODES" = 1 ]; then
    run_script "$td_script" </dev/null &
    td_child=$!
else
    td_pipes=$(mktemp -d) && mkfifo "$td_pipes/stop" "$td_pipes/output" || exit
    run_script "$td_script" <"$td_pipes/output" &
    td_child=$!
    {
        trap : TERM
        # The first node may wait for ever for one that has failed.
        srun --nodes=$((TRAINDOCK_NODES - 1)) --ntasks=$((TRAINDOCK_NODES - 1)) --exclude="$SLURMD_NODENAME" \
            --input=all --wait=0 --kill-on-bad-exit=0 --unbuffered sh "$0" --node "$td_task" \
            >"$td_pipes/output" 2>&1 <"$td_pipes/stop" || { sleep 10 && kill -USR1 $td_child; }
    } 2>/dev/null &
    td_others=$!
    exec 4>"$td_pipes/stop"
fi
[ -z "$td_cause" ] || kill -TERM "$td_child"
wait_for_script
trap '' TERM USR1 USR2
exec 4>&-
[ -z "$td_others" ] || { wait $td_others; rm -rf "$td_pipes"; }

# These two exit codes are the supervisor's and the worker's. The command's own come with an ending.
td_ending=''
{ read -r td_ending <"$td_run/state/ended"; } 2>/dev/null
if [ "$td_code$td_ending" = 75 ]; then
    td_code=143
    if [ "$td_cause" != slurm ] && [ "$td_cause" != stop ]; then
        add_event "$td_task" requeued "$(date +%s)"
        scontrol requeue "$SLURM_JOB_ID" || end_task "$td_task" $td_code TIMEOUT
        exit 0
    fi
elif [ "$td_code" = 76 ] && [ -n "${td_array-}" ]; then
    td_code=0
    if [ -e "$td_array.live" ]; then
        [ "$SLURM_ARRAY_TASK_ID" = "$SLURM_ARRAY_TASK_MAX" ] || scancel --quiet --state=PENDING \
            "${SLURM_ARRAY_JOB_ID}_[$((SLURM_ARRAY_TASK_ID + 1))-$SLURM_ARRAY_TASK_MAX]"
        end_task "$td_array" 0
    fi
fi
# Only Slurm knows why it has ended the job, and whether it will start it again.
if [ "$td_cause" = slurm ]; then
    add_event "$td_task" interrupted "$(date +%s)" $td_code
else
    end_task "$td_task" $td_code
fi
exit $td_code
