# Defines a filter that finds the telling passages of a log, however big it is.

# print_passages WORDS BYTES
# fold keeps grep from holding a line of gigabytes, and sed keeps long lines after a match from
# crowding it out.
print_passages() {
    tr '\r' '\n' | fold -b -w 10000 | grep -an -F -A 100 -e "$1" |
        LC_ALL=C sed -e 's/^[0-9]*-\(.\{0,500\}\).*/\1/;t' -e 's/^[0-9]*://' | tail -c "$2"
}
