# Prints the free space for runs, the datasets that are absent, closed or empty (by their number),
# and the ports that are in use.
#
# Usage: room-facts.sh RUN_ROOT [DATASET...]

exec 2>/dev/null
df -Pk -- "$1" | sed '1d; s/^/disk /'; shift
index=0
for path; do
    if [ ! -e "$path" ]; then echo "absent $index"
    elif [ ! -r "$path" ] || { [ -d "$path" ] && [ ! -x "$path" ]; }; then echo "closed $index"
    elif [ -d "$path" ] && [ -z "$(find "$path/" -mindepth 1 -print -quit)" ]; then echo "empty $index"
    fi
    index=$((index + 1))
done
cat /proc/net/tcp /proc/net/tcp6 | sed -n 's/^ *[0-9]*: [0-9A-F]*:\([0-9A-F]*\) [^ ]* 0A .*/listens \1/p'
