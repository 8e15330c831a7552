# Measures paths in a container.
#
# Usage: measure-paths.sh CONTAINER [BYTES_TO_READ PATH]...
#
# A stopped container shows sizes only in an archive. A file's is in its first block, and a huge
# folder is not read to its end. Prints the number of files, their bytes, and tar's exit code.

container=$1; shift
while [ $# -gt 0 ]; do
    run docker cp "$container:$2" - 2>/dev/null | head -c "$1" |
        { tar --numeric-owner -tvf - 2>/dev/null; echo "end . $?"; } | {
        files=0 bytes=0
        while read -r mode _ size _; do
            case $mode in
            -*) files=$((files + 1)) bytes=$((bytes + size));;
            end) echo "$files $bytes $size";;
            esac
        done
    }
    shift 2
done
