# Prints the telling passages of the log that Docker keeps.
#
# Usage: log-search.sh CONTAINER WORDS BYTES

. ./log-passages.sh

run docker logs -- "$1" 2>&1 | print_passages "$2" "$3"
