# Prints one part of a run's log, after a line with the offset at which it really starts.
#
# Usage: log-read.sh STATE_FOLDER OFFSET once|follow
# A negative offset counts from the end. With `follow` it goes on until the run has ended. With
# `once` it also prints the last output that a full disk has kept out of the log.
# It exits with 3 if another part follows, and with 4 if there is no log.

. ./log-parts.sh

# The run can write to its state folder, and so could put a link to another file there.
is_plain_file() {
    [ -f "$1" ] && [ ! -L "$1" ] && [ -r "$1" ]
}

is_plain_file "$1/log" || exit 4
offset=$2
if [ "$offset" -lt 0 ]; then
    find_last_part "$1"
    size=$(stat -c %s "$td_part") || exit 3
    offset=$((td_start + size + offset < 0 ? 0 : td_start + size + offset))
fi

start=0
while find_next_part "$1" "$start" && [ "$td_next" -le "$offset" ]; do start=$td_next; done
select_part "$1" "$start"
if [ -n "$td_next" ] && [ "$offset" -ge $((start + $(stat -c %s "$td_part" || echo 0))) ]; then
    start=$td_next offset=$td_next
    select_part "$1" "$start"
fi
[ -e "$td_part" ] || [ -L "$td_part" ] || exit 3
is_plain_file "$td_part" || exit 4
exec <"$td_part"
dd bs=1 skip=$((offset - start)) count=0 2>/dev/null
echo "$offset"

# Each turn looks for an end before it reads, so that nothing written before that end is missed.
while :; do
    find_next_part "$1" "$start"
    ending=''
    ! is_plain_file "$1/ended" || read -r ending <"$1/ended"
    cat || exit 1
    [ -z "$td_next" ] || exit 3
    if [ "$3" = once ]; then
        ! is_plain_file "$1/log-unwritten" || tr -d '\0' <"$1/log-unwritten"
        exit 0
    fi
    [ -z "$ending" ] && [ -e "$1/log" ] || exit 0
    # Someone who has just begun to follow is often waiting for a run's first line.
    turns=$((${turns-0} + 1))
    if [ $turns -lt 20 ]; then pause=0.005; elif [ $turns -lt 60 ]; then pause=0.03; else pause=0.25; fi
    sleep $pause 2>/dev/null || sleep 1
done
