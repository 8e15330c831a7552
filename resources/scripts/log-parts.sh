# A run's log is kept in parts. The first is the file `log`. Each later one is `log.OFFSET`, where
# OFFSET is the number of bytes that were written before it. The oldest of the later parts are
# deleted to keep within the limit, so a gap shows as a jump in the offsets.

# select_part FOLDER OFFSET
# Sets td_part to the path of the part that starts at OFFSET.
# shellcheck disable=SC2034 # The scripts that include this one read it.
select_part() {
    td_part=$1/log.$2
    [ "$2" != 0 ] || td_part=$1/log
}

# find_next_part FOLDER OFFSET
# Sets td_next to the offset of the first part after OFFSET. Fails if there is none.
find_next_part() {
    td_next=''
    for td_name in "$1"/log.[1-9]*; do
        td_name=${td_name##*.}
        case $td_name in *[!0-9]* | ???????????????????*) continue ;; esac
        [ "$td_name" -gt "$2" ] && [ "$td_name" -le "${td_next:-$td_name}" ] && td_next=$td_name
    done
    [ -n "$td_next" ]
}

# find_last_part FOLDER
# Sets td_start and td_part to the offset and path of the newest part, and td_later_parts to the
# number of parts after the first.
find_last_part() {
    td_start=0 td_later_parts=0
    while find_next_part "$1" "$td_start"; do
        td_start=$td_next td_later_parts=$((td_later_parts + 1))
    done
    select_part "$1" "$td_start"
}
