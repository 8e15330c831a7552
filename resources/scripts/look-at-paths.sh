# Says of each path whether it is there, and prints the beginning of the first file in hex.
#
# Usage: look-at-paths.sh BYTES [ROOT PATH]...
#
# A link on the way may lead elsewhere in the container, and a closed folder may be open to it, so
# neither proves that a path is missing.

limit=$1 index=0; shift
while [ $# -gt 1 ]; do
    answer=missing step=$2
    while [ ${#step} -gt ${#1} ]; do
        [ -L "$step" ] && answer=unknown
        step=${step%/*}
        [ -d "$step" ] && [ ! -x "$step" ] && answer=unknown
    done
    [ -e "$2" ] && answer=there
    echo "traindock: $index $answer"
    if [ "$limit" -gt 0 ] && [ -f "$2" ]; then
        head -c "$limit" "$2" | od -An -v -tx1 | tr -d ' \n' | fold -w 4000 |
            while read -r line || [ -n "$line" ]; do echo "traindock: $index bytes $line"; done
        limit=0
    fi
    index=$((index + 1)); shift 2
done
