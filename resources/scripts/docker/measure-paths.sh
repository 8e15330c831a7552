# Measures paths in a container.
#
# Usage: measure-paths.sh CONTAINER [BYTES_TO_READ PATH]...
#
# A stopped container shows sizes only in an archive. A file's is in its first block, and a huge
# folder is not read to its end. Prints the number of files, their bytes, tar's exit code,
# and the time of the last of them in UTC.

container=$1; shift
while [ $# -gt 0 ]; do
    run docker cp "$container:$2" - 2>/dev/null | head -c "$1" |
        { tar --numeric-owner --utc --full-time -tvf - 2>/dev/null; echo "end . $?"; } | {
        files=0 bytes=0 last=
        while read -r mode _ size day time _; do
            case $mode in
            -*) files=$((files + 1)) bytes=$((bytes + size)) last=" ${day}T${time}Z";;
            end) echo "$files $bytes $size$last";;
            esac
        done
    }
    shift 2
done
