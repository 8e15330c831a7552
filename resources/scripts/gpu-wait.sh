# Waits for GPUs, and marks a run's GPUs as taken before they show any use. It needs td_state and
# td_marks, which is a folder that all runs on the server share.
#
# Images may lack flock, and sh has too few descriptors to lock eight files. So a run keeps one FIFO
# open in the shared folder, and marks a card with a hard link to it. However the run ends, the
# kernel closes the FIFO, and writing to it fails from then on.
#
# Every run marks first and looks for other marks afterwards, so of two that want a card at least
# one sees the other. One that waits then withdraws; one that was started on the card does not.
# Runs of earlier releases use the same marks, so their form must not change.

td_join() {
    read -r td_id </proc/sys/kernel/random/uuid && mkfifo -m 666 "${td_marks:?}/.$td_id" &&
        exec 9<>"$td_marks/.$td_id" && mv "$td_marks/.$td_id" "$td_marks/$td_id"
}

td_sweep() {
    for td_mark in "$td_marks"/*; do
        (
            trap '' PIPE
            [ -p "$td_mark" ] && exec 7<>"$td_mark" && exec 8>"$td_mark" && exec 7>&- &&
                echo >&8 && read -r _ <"$td_mark"
        ) 2>/dev/null || rm -f "$td_mark"
    done
}

# td_mark_cards SUFFIX UUID...
td_mark_cards() {
    td_suffix=$1
    shift
    for td_uuid; do ln "$td_marks/$td_id" "$td_marks/$td_uuid.$td_suffix" 2>/dev/null; done
}

# td_others_marked SUFFIX_START UUID...
td_others_marked() {
    td_suffix=$1
    shift
    for td_uuid; do
        for td_mark in "$td_marks/$td_uuid.$td_suffix"*; do
            case $td_mark in *".$td_id") ;; *) [ -p "$td_mark" ] && return ;; esac
        done
    done
    return 1
}

td_sleep() {
    read -r td_random </proc/sys/kernel/random/uuid
    sleep $((2 + 0x0${td_random%%?-*} % 3)) &
    wait $!
}

# These two limits are also those of core/gpu/Gpu.h.
td_is_idle() {
    case $td_apps in *"$1"*) return 1 ;; esac
    case $td_table in *"$1, "*) td_row=${td_table#*"$1, "} ;; *) return 1 ;; esac
    td_load=${td_row#*, }
    # A card that uses the computer's memory has no reading of it.
    { { [ "${td_row%%,*}" = '[N/A]' ] || [ "${td_row%%,*}" -le 1024 ]; } &&
        [ "${td_load%%[!0-9]*}" -le 10 ]; } 2>/dev/null
}

td_read_cards() {
    td_table=$(nvidia-smi --query-gpu=uuid,memory.used,utilization.gpu --format=csv,noheader,nounits 2>&1)
    td_apps=$(nvidia-smi --query-compute-apps=gpu_uuid --format=csv,noheader,nounits 2>/dev/null)
    case $td_table in *GPU-*", "*) td_failures=0 && return ;; esac
    td_failures=$((td_failures + 1))
    [ $td_failures -gt 1 ] || printf '%s\n' "$td_table" >&2
    [ $td_failures -lt 200 ] && command -v nvidia-smi >/dev/null && return
    echo "Traindock: nvidia-smi does not work in this container, so it cannot wait for GPUs." >&2
    return 1
}

# td_take COUNT INDEX=UUID...
# Sets td_cards to those that it has taken. Returns 2 if waiting is of no use.
td_take() {
    td_missing=$1 td_indexes='' td_uuids='' td_cards=''
    shift
    td_read_cards || return 2
    td_sweep
    for td_card; do
        if [ "$td_missing" -gt 0 ] && td_is_idle "${td_card#*=}" &&
            ! td_others_marked '' "${td_card#*=}"; then
            td_indexes=$td_indexes,${td_card%%=*} td_uuids="$td_uuids ${td_card#*=}" td_cards="$td_cards $td_card"
            td_missing=$((td_missing - 1))
        fi
    done
    [ "$td_missing" = 0 ] || return 1
    td_round=$((td_round + 1))
    # shellcheck disable=SC2086 # This is a list of words.
    td_mark_cards "waited.$td_round.$td_id" $td_uuids
    # shellcheck disable=SC2086 # This is a list of words.
    td_others_marked '' $td_uuids || return 0
    rm -f "$td_marks"/*".$td_id"
    return 1
}

# wait_for_gpus COUNT INDEX=UUID...
wait_for_gpus() {
    td_failures=0 td_round=0 td_taken=${td_state:?}/gpus
    rm -f "$td_taken"
    td_join || echo "Traindock: other runs that wait may take the same GPUs as this one." >&2
    echo "Traindock: waiting until enough GPUs are free ($1 wanted)."
    until td_take "$@"; do
        [ $? != 2 ] || return 1
        td_sleep
    done
    if [ "$1" -lt $(($# - 1)) ]; then
        CUDA_VISIBLE_DEVICES=''
        for td_uuid in $td_uuids; do CUDA_VISIBLE_DEVICES=$CUDA_VISIBLE_DEVICES,$td_uuid; done
        export CUDA_VISIBLE_DEVICES="${CUDA_VISIBLE_DEVICES#,}"
    fi
    (umask 022 && echo "${td_indexes#,}" >"$td_taken.new") && mv "$td_taken.new" "$td_taken"
    echo "Traindock: starting on GPU ${td_indexes#,}."
}

# share_gpus UUID...
share_gpus() {
    td_join 2>/dev/null && td_mark_cards "started.$td_id" "$@"
    td_sweep
}

# hold_gpus UUID...
hold_gpus() {
    share_gpus "$@"
    td_round=0
    while td_others_marked waited. "$@"; do
        [ $((td_round += 1)) != 2 ] ||
            echo "Traindock: a run that had waited took one of these GPUs first. Waiting for it to end."
        td_sleep
        td_sweep
    done
}

# claim_gpus wait COUNT INDEX=UUID...
# claim_gpus hold|share INDEX=UUID...
claim_gpus() {
    td_how=$1 td_uuids=''
    shift
    if [ "$td_how" = wait ]; then
        wait_for_gpus "$@"
        return
    fi
    for td_card; do td_uuids="$td_uuids ${td_card#*=}"; done
    # shellcheck disable=SC2086 # This is a list of words.
    if [ "$td_how" = hold ]; then hold_gpus $td_uuids; else share_gpus $td_uuids; fi
    return 0
}
