# Prints the telling passages of a run's log.
#
# Usage: log-search.sh STATE_FOLDER WORDS BYTES

. ./log-parts.sh
. ./log-passages.sh

td_next=0
while
    select_part "$1" "$td_next"
    [ ! -f "$td_part" ] || [ -L "$td_part" ] || cat "$td_part"
    find_next_part "$1" "$td_next"
do :; done | print_passages "$2" "$3"
