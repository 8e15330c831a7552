# The server's queue for GPUs, and the marks that show a card as taken before it shows any use. It
# needs td_state and td_marks, which is a folder that all runs on the server share.
#
# Images may lack flock, and sh has too few descriptors to lock eight files. So a run keeps one FIFO
# open in the shared folder, and marks a card with a hard link to it. However the run ends, the
# kernel closes the FIFO, and writing to it fails from then on.
#
# Every run marks first and looks for other marks afterwards, so of two that want a card at least
# one sees the other. One that waits then withdraws; one that was started on the card does not.
# Runs of earlier releases use the same marks, so their form must not change.
#
# A place in the queue is one more such link, ticket.NUMBER.INDEXES.ID. Nobody takes a card that a
# ticket with a lower number asks for.

td_join() {
    read -r td_id </proc/sys/kernel/random/uuid && mkfifo -m 666 "${td_marks:?}/.$td_id" &&
        exec 9<>"$td_marks/.$td_id" && mv "$td_marks/.$td_id" "$td_marks/$td_id"
}

# td_is_live MARK
# A dead mark is removed.
td_is_live() {
    [ -p "$1" ] || return
    (
        trap '' PIPE
        exec 7<>"$1" && exec 8>"$1" && exec 7>&- && echo >&8 && read -r _ <"$1"
    ) 2>/dev/null && return
    rm -f "$1"
    return 1
}

td_clear_dead_marks() {
    for td_mark in "$td_marks"/*; do td_is_live "$td_mark"; done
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
            case $td_mark in *".$td_id") ;; *) td_is_live "$td_mark" && return ;; esac
        done
    done
    return 1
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
    [ $td_failures -lt 500 ] && command -v nvidia-smi >/dev/null && return
    echo "Traindock: nvidia-smi does not work in this container, so it cannot wait for GPUs." >&2
    return 1
}

# Takes the ticket that the file state/ticket names. The owner may change it there, to let one of
# their own runs go before another.
td_renew_ticket() {
    { read -r td_number <"${td_state:?}/ticket"; } 2>/dev/null
    case $td_number in '' | *[!0-9]*) return ;; esac
    td_former=$td_ticket td_ticket=$td_marks/ticket.$td_number.$td_asked.$td_id
    [ "$td_ticket" != "$td_former" ] || return
    ln "$td_marks/$td_id" "$td_ticket" 2>/dev/null
    [ -z "$td_former" ] || rm -f "$td_former"
}

# enter_queue INDEX=UUID...
# A run that has waited before the server's restart keeps its ticket.
enter_queue() {
    td_failures=0 td_round=0 td_ticket='' td_asked=_ td_place='' td_number=''
    for td_card; do td_asked=$td_asked${td_card%%=*}_; done
    td_join || echo "Traindock: other runs that wait may take the same GPUs as this one." >&2
    td_clear_dead_marks
    if [ ! -s "$td_state/ticket" ]; then
        td_number=$(date +%s)000
        for td_mark in "$td_marks"/ticket.*; do
            td_mark=${td_mark##*/ticket.} td_mark=${td_mark%%.*}
            ! [ "$td_mark" -ge "$td_number" ] 2>/dev/null || td_number=$((td_mark + 1))
        done
        (umask 022 && echo "$td_number" >"$td_state/ticket")
    fi
    td_renew_ticket
}

give_up_ticket() {
    rm -f "$td_ticket" "$td_state/ticket" "$td_state/place"
}

release_gpus() {
    exec 9>&-
    rm -f "$td_marks"/*"$td_id"
}

# Sets td_promised to the indexes that earlier tickets ask for, and notes the place in state/place.
td_look_ahead() {
    td_promised='' td_ahead=0 td_before=''
    for td_mark in "$td_marks"/ticket.*; do
        [ "$td_mark" != "$td_ticket" ] || break
        td_wish=${td_mark%.*} td_wish=${td_wish##*.}
        # Only a ticket that changes the outcome is worth a process to check it.
        case $td_promised in *"$td_wish"*) ;; *) td_is_live "$td_mark" || continue ;; esac
        td_promised=$td_promised$td_wish td_ahead=$((td_ahead + 1)) td_before=$td_mark
    done
    # Each also checks the one before it, so that no dead ticket counts for long.
    [ -z "$td_before" ] || td_is_live "$td_before"
    [ "$td_place" != $((td_ahead + 1)) ] || return 0
    td_place=$((td_ahead + 1))
    (umask 022 && echo "$td_place" >"$td_state/place")
}

# td_take COUNT INDEX=UUID...
# Sets td_rest to the seconds until it is worth looking again.
td_take() {
    td_missing=$1 td_open='' td_open_count=0 td_indexes='' td_uuids='' td_taken_cards=''
    shift
    td_renew_ticket
    td_look_ahead
    td_rest=0.3
    [ "$td_place" -le 2 ] || td_rest=1
    for td_card; do
        case $td_promised in *"_${td_card%%=*}_"*) continue ;; esac
        td_others_marked '' "${td_card#*=}" || td_open="$td_open $td_card" td_open_count=$((td_open_count + 1))
    done
    [ "$td_open_count" -ge "$td_missing" ] || return 1
    td_rest=1.2
    td_read_cards || return 2
    for td_card in $td_open; do
        if [ "$td_missing" -gt 0 ] && td_is_idle "${td_card#*=}"; then
            td_indexes=$td_indexes,${td_card%%=*} td_uuids="$td_uuids ${td_card#*=}"
            td_taken_cards="$td_taken_cards $td_card" td_missing=$((td_missing - 1))
        fi
    done
    [ "$td_missing" = 0 ] || return 1
    td_round=$((td_round + 1))
    # shellcheck disable=SC2086 # This is a list of words.
    td_mark_cards "waited.$td_round.$td_id" $td_uuids
    # shellcheck disable=SC2086 # This is a list of words.
    td_others_marked '' $td_uuids || return 0
    rm -f "$td_marks"/*".waited.$td_round.$td_id"
    return 1
}

# try_for_gpus COUNT INDEX=UUID...
# One turn of the wait. It sets td_indexes and td_taken_cards to the cards that it has taken, and
# leaves the ticket to the caller. It returns 1 after a pause, and 2 if waiting is of no use.
try_for_gpus() {
    td_take "$@"
    td_outcome=$?
    [ $td_outcome = 0 ] || { pause "$td_rest"; return $td_outcome; }
    td_indexes=${td_indexes#,}
    if [ "$1" -lt $(($# - 1)) ]; then
        CUDA_VISIBLE_DEVICES=''
        for td_uuid in $td_uuids; do CUDA_VISIBLE_DEVICES=$CUDA_VISIBLE_DEVICES,$td_uuid; done
        export CUDA_VISIBLE_DEVICES="${CUDA_VISIBLE_DEVICES#,}"
    fi
    note_gpus "$td_state"
}

# note_gpus STATE_FOLDER
note_gpus() {
    (umask 022 && echo "$td_indexes" >"$1/gpus.new") && mv "$1/gpus.new" "$1/gpus"
    return 0
}

# wait_for_gpus COUNT INDEX=UUID...
# Sets td_cards to those that it has taken.
wait_for_gpus() {
    td_count=$1
    shift
    rm -f "$td_state/gpus"
    enter_queue "$@"
    echo "Traindock: waiting until enough GPUs are free ($td_count wanted)."
    until try_for_gpus "$td_count" "$@"; do [ $? != 2 ] || return 1; done
    give_up_ticket
    # shellcheck disable=SC2034 # The supervisor reads it.
    td_cards=$td_taken_cards
    echo "Traindock: starting on GPU $td_indexes."
}

# share_gpus UUID...
share_gpus() {
    td_join 2>/dev/null && td_mark_cards "started.$td_id" "$@"
    td_clear_dead_marks
}

# hold_gpus UUID...
hold_gpus() {
    share_gpus "$@"
    td_round=0
    while td_others_marked waited. "$@"; do
        [ $((td_round += 1)) != 2 ] ||
            echo "Traindock: a run that had waited took one of these GPUs first. Waiting for it to end."
        pause 1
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
