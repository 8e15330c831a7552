# Prints what a launch has to know of a server: the free space for runs, the paths that are absent,
# closed, empty or on a network disk (by their number), whether memory can be locked, the devices of
# InfiniBand, what a logout ends, and the ports that are in use.
# It fails if the folder for runs takes no files.
#
# Usage: room-facts.sh RUN_ROOT [PATH...]

. ./run-root.sh
. ./network-disk.sh

exec 2>/dev/null
df -Pk -- "$1" | sed '1d; s/^/disk /'
is_on_network_disk "$1" && echo remote-root
shift
index=0
for path; do
    if [ ! -e "$path" ]; then echo "absent $index"
    elif [ ! -r "$path" ] || { [ -d "$path" ] && [ ! -x "$path" ]; }; then echo "closed $index"
    elif [ -d "$path" ] && [ -z "$(find "$path/" -mindepth 1 -print -quit)" ]; then echo "empty $index"
    fi
    is_on_network_disk "$path" && echo "remote $index"
    index=$((index + 1))
done
for device in /dev/infiniband/uverbs* /dev/infiniband/rdma_cm; do
    [ -c "$device" ] && echo "infiniband $device"
done

# A server that is itself a container may lack CAP_SYS_RESOURCE, or have it only in name. Docker
# there cannot start a container whose limits are higher than its own.
caps=$(sed -n 's/^CapBnd:[[:space:]]*//p' /proc/self/status)
# shellcheck disable=SC3045 # Every sh on Linux has these options.
if [ "$(ulimit -Hl)" = unlimited ] ||
    { [ $((0x${caps:-0} >> 24 & 1)) = 1 ] && grep -q ' 4294967295$' /proc/self/uid_map; }; then
    echo locks memory
fi

. ./logout-facts.sh
. ./ports-in-use.sh
exit 0
