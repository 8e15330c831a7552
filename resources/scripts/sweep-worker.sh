# Runs a sweep's trials one after the other, until none waits. docs/sweeps.md describes its files.
#
# Usage: sweep-worker.sh OPTION VALUE... -- SUPERVISOR_COMMAND...
#   --trials FOLDER     The sweep's folder of trials.
#   --number NUMBER     Which of the sweep's workers this is.
#   --state FOLDER      The worker's own state folder.
#   --project FOLDER    Where the working folder is mounted, if there is a snapshot.
#   --outputs FOLDER    Where the outputs folder is mounted, if there is one.
#   --trees FOLDERS     What a working folder is filled with, from the bottom up.
#   --owner UID:GID     Who is given a trial's files at its end.
#   --marks, --claim, --cards   As for the supervisor. The claim is "wait COUNT".
#   --mounts no         It has no container. The command is given each trial's folder in TRAINDOCK_RUN.
#   --alone yes         The worker has a container to itself, so all other processes are its trial's.
#
# A container cannot change its mounts, but a mount follows its folder when that is renamed. So the
# mounted folders are moved into a trial's folder for as long as it runs. At its end their contents
# stay there, and the empty folders come back to the slot. The code sees the paths of any other run.
#
# As a job of an array, it has its number in TRAINDOCK_WORKER and runs a single trial. It then exits
# with 75 if that trial is to be requeued, and with 76 if it found none to start.

. ./gpu-wait.sh
. ./marked-processes.sh
. ./log-parts.sh
. ./processes.sh

td_trials='' td_worker='' td_state='' td_folders='' td_mounted='' td_trees='' td_owner=''
td_marks='' td_claim='' td_cards='' td_alone='' td_stopping='' td_supervisor='' td_taken_cards=''
td_mounts=yes
while [ $# -gt 1 ]; do
    case $1 in
    --trials) td_trials=$2 ;;
    --number) td_worker=$2 ;;
    --state) td_state=$2 ;;
    --project | --outputs) td_folders="${1#--} $td_folders" td_mounted=$2 ;;
    --trees) td_trees=$2 ;;
    --owner) td_owner=$2 ;;
    --marks) td_marks=$2 ;;
    --claim) td_claim=$2 ;;
    --cards) td_cards=$2 ;;
    --alone) td_alone=$2 ;;
    --mounts) td_mounts=$2 ;;
    --) shift && break ;;
    *) echo "Traindock: the worker has no option $1." >&2 && exit 125 ;;
    esac
    shift 2
done
td_worker=${TRAINDOCK_WORKER:-$td_worker}
td_slot=$td_trials/.worker-$td_worker td_newline='
'

# A trial could put a link in the place of anything among the trials, and the engine would follow it
# at the next start. So the folders are mounted from elsewhere, and sweep-handover.sh brings them.
wait_for_slot() {
    : >"$td_mounted/.traindock-wanted" || return
    td_turns=0
    # shellcheck disable=SC3013 # dash, bash and BusyBox all have -ef.
    until [ "$td_slot/${td_folders%% *}" -ef "$td_mounted" ]; do
        [ -z "$td_stopping" ] || return
        if [ $((td_turns += 1)) -lt 100 ]; then pause 0.05; else pause 1; fi
    done
    rm -f "$td_mounted/.traindock-wanted"
    # What is there now are the points at which datasets are mounted, and the folders above them.
    td_fixed=$td_newline$(cd "$td_slot" && find .)$td_newline
}

has_trials() {
    for td_entry in "$td_trials"/.waiting/*; do
        [ -e "$td_entry" ] && return
    done
    return 1
}

may_start() {
    [ -z "$td_stopping" ] && [ ! -e "$td_trials/.paused" ] && has_trials
}

# Sets td_trial to the ID of the first that waits. Of two workers, only one can rename its entry.
take_trial() {
    for td_entry in "$td_trials"/.waiting/*; do
        td_trial=${td_entry##*.}
        mv "$td_entry" "$td_trials/.running/$td_worker.$td_trial" 2>/dev/null && return
    done
    return 1
}

# Waits in the server's queue. Each trial takes a new ticket, so others get their turn in between.
take_gpus_and_trial() {
    [ -n "$td_claim" ] || { take_trial; return; }
    # shellcheck disable=SC2086 # The cards are a list of words.
    enter_queue $td_cards
    td_outcome=1
    while [ $td_outcome = 1 ] && may_start; do
        # shellcheck disable=SC2086 # The cards are a list of words.
        try_for_gpus "${td_claim#wait }" $td_cards
    done
    [ $td_outcome != 2 ] || exit 1
    # A worker that the server's restart ends keeps its ticket.
    [ -z "$td_stopping" ] || return
    # The next in the queue goes on only now, so that the trials start in their order.
    [ $td_outcome = 0 ] && may_start && take_trial
    td_outcome=$?
    give_up_ticket
    return $td_outcome
}

move_in() {
    for td_folder in $td_folders; do
        rmdir "$td_run/$td_folder" && mv "$td_slot/$td_folder" "$td_run/" || return
    done
    for td_tree in $td_trees; do cp -RPpf "$td_tree/." "$td_run/project" || return; done
}

# move_contents FROM TO PATH_IN_SLOT
move_contents() (
    mkdir "$2" && cd "$1" || exit
    td_to=$2 td_path=$3
    set --
    for td_name in * .[!.]* ..?*; do
        [ -e "$td_name" ] || [ -L "$td_name" ] || continue
        case $td_fixed in
        *"$td_newline$td_path/$td_name$td_newline"*)
            [ ! -d "$td_name" ] || move_contents "./$td_name" "$td_to/$td_name" "$td_path/$td_name" || exit
            ;;
        *)
            # A folder can be moved only by someone who may write to it.
            [ -L "$td_name" ] || [ ! -d "$td_name" ] || [ -w "$td_name" ] || chmod u+w "./$td_name"
            set -- "$@" "./$td_name"
            ;;
        esac
        [ $# -lt 500 ] || { mv "$@" "$td_to" && set --; } || exit
    done
    [ $# = 0 ] || mv "$@" "$td_to"
)

move_out() {
    for td_folder in $td_folders; do
        [ ! -e "$td_slot/$td_folder" ] || continue
        chmod u+rwx "$td_run/$td_folder"
        move_contents "$td_run/$td_folder" "$td_run/$td_folder.done" "./$td_folder" &&
            mv "$td_run/$td_folder" "$td_slot/" && mv "$td_run/$td_folder.done" "$td_run/$td_folder" || return
    done
    [ -z "$td_owner" ] || chown -hR "$td_owner" "$td_run"
}

supervise_trial() {
    [ ! -f "$td_run/resume" ] || set -- "$@" --resume "$(cat "$td_run/resume")"
    if [ "$td_mounts" = no ]; then set -- env "TRAINDOCK_RUN=$td_run" "$@"; else set -- "$@" --state "$td_run/state"; fi
    "$@" --cards "$td_taken_cards" -- "$(cat "$td_run/command")" \
        >/dev/null 2>>"$td_run/state/log" 9>&- &
    td_supervisor=$!
    (
        until [ -e "$td_run/stop-requested" ] || [ -n "$td_stopping" ]; do sleep 1; done
        kill -USR1 $td_supervisor
    ) >/dev/null 2>&1 9>&- &
    td_watcher=$!
    # A signal ends the wait, but the trial may still be saving.
    while wait $td_supervisor; td_code=$?; read_process $td_supervisor; do :; done
    td_supervisor=''
    kill -KILL $td_watcher 2>/dev/null
    [ "$td_mounts" != no ] || kill_marked "TRAINDOCK_RUN=$td_run"
    # A container that shares the server's processes is not the first process's child.
    [ -z "$td_alone" ] || [ "$PPID" != 1 ] || kill -9 -1 2>/dev/null
}

# Pauses the sweep, once, if its first three trials have ended with the same code and the same last
# line, apart from numbers.
note_failure() {
    find_last_part "$td_run/state"
    # shellcheck disable=SC2154 # find_last_part sets td_part.
    { echo "$td_code" && tail -c 4096 "$td_part" | tr '\r' '\n' | grep . | tail -n 1 | tr -d '0-9\0'; } >"$td_run/state/failure"
    td_failure=$(cat "$td_run/state/failure") td_alike=0
    while read -r td_first; do
        [ "$(cat "$td_trials/$td_first/state/failure" 2>/dev/null)" = "$td_failure" ] || return 0
        [ $((td_alike += 1)) -lt 3 ] || break
    done <"$td_trials/.first"
    [ $td_alike = 3 ] && has_trials && mkdir "$td_trials/.judged" 2>/dev/null && echo failing >"$td_trials/.paused"
}

run_trial() {
    td_run=$td_trials/$td_trial td_code=125
    read -r td_began <"$td_run/state/began"
    [ -n "$td_began" ] || [ "$(grep -c . "$td_trials/.first")" -ge 3 ] || echo "$td_trial" >>"$td_trials/.first"
    [ -z "$td_claim" ] || note_gpus "$td_run/state"
    if [ -e "$td_run/stop-requested" ]; then
        td_code=143
    elif [ -n "$td_began" ] || move_in 2>>"$td_run/state/log"; then
        supervise_trial "$@"
    fi
    read -r _ td_noted _ _ td_flags <"$td_run/state/ended"
    if [ -z "$td_noted" ]; then
        [ "$td_code" != 75 ] || exit 75
        read -r td_began <"$td_run/state/began"
        printf '%-63s\n' "1 $td_code ${td_began:-0} $(date +%s)" 1<>"$td_run/state/ended"
    fi
    td_code=${td_noted:-$td_code}
    [ "$td_code" = 0 ] || [ -n "$td_stopping" ] || [ "$td_flags" = time ] || [ -e "$td_run/stop-requested" ] ||
        note_failure
    # If its files cannot be moved, the trial keeps the folders, and this worker has none.
    move_out || exit 1
    rm -f "$td_trials/.running/$td_worker.$td_trial"
}

pass_on() {
    td_stopping=1
    [ -z "$td_supervisor" ] || kill "-$1" "$td_supervisor"
}

# A job that was requeued goes on with the trial that it had.
run_one_trial() {
    for td_entry in "$td_trials/.running/$td_worker".*; do td_trial=${td_entry##*.}; done
    [ -e "$td_entry" ] || { may_start && take_trial; } || exit 76
    run_trial "$@"
    may_start || [ -n "$td_stopping" ] || exit 76
    exit 0
}

trap 'pass_on TERM' TERM INT HUP
trap 'pass_on USR1' USR1
trap 'pass_on ALRM' ALRM
[ -z "${TRAINDOCK_WORKER-}" ] || run_one_trial "$@"
rm -f "$td_state/gpus" "$td_state/place"
[ "$td_mounts" = no ] || wait_for_slot || [ -n "$td_stopping" ] || exit 125
while [ -z "$td_stopping" ] && has_trials; do
    if [ -e "$td_trials/.paused" ]; then
        # Those who look at the server's GPUs read this file.
        [ -e "$td_state/gpus" ] || { td_indexes=paused && note_gpus "$td_state"; }
        sleep 1
        continue
    fi
    rm -f "$td_state/gpus"
    if take_gpus_and_trial; then run_trial "$@"; fi
    rm -f "$td_state/gpus"
    [ -z "$td_claim" ] || release_gpus
done
[ -z "$td_stopping" ] || exit 143
