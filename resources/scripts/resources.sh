# Reads what a run uses, from inside it.

. ./marked-processes.sh

# The first file of each pair is that of version 2 of control groups.
print_container_usage() {
    td_cgroup=/sys/fs/cgroup
    grep '^usage_usec' $td_cgroup/cpu.stat || sed 's/^/usage_nsec /' $td_cgroup/cpuacct/cpuacct.usage
    cat $td_cgroup/memory.current $td_cgroup/memory/memory.usage_in_bytes | sed 's/^/memory /'
    grep -E '^(in)?active_file' $td_cgroup/memory.stat ||
        sed -n 's/^total_\(.*active_file\)/\1/p' $td_cgroup/memory/memory.stat
    stat -f -c 'overlay %b %f %a %S' /
}

# Pss shares out the pages that processes have in common, as a data loader's do.
print_process_usage() {
    for td_pid in $(list_marked "TRAINDOCK_RUN=$1"); do cat "/proc/$td_pid/stat" "/proc/$td_pid/smaps_rollup"; done |
        awk '/^Pss:/ { memory += $2 } sub(/^[0-9]+ \(.*\) /, "") { ticks += $12 + $13 + $14 + $15 }
            END { if (NR) printf "usage_usec %.0f\nmemory %.0f\n", ticks * 10000, memory * 1024 }'
}

# print_usage OUTPUTS_FOLDER [RUN_FOLDER]
# The run's folder is given where the run has no container.
print_usage() {
    if [ -n "${2-}" ]; then print_process_usage "$2"; else print_container_usage; fi
    sed -n 's/^MemTotal: *\([0-9]*\).*/ram \1/p' /proc/meminfo
    stat -f -c 'shm %b %f %a %S' /dev/shm
    stat -f -c 'outputs %b %f %a %S' "$1"
}

# print_cards INDEX=UUID...
# The indexes are the server's, since a container numbers its cards anew.
print_cards() {
    [ $# -gt 0 ] || return 0
    # A stuck driver must not end the other readings.
    timeout -s KILL 10 nvidia-smi --query-gpu=uuid,memory.used,memory.total,utilization.gpu \
        --format=csv,noheader,nounits |
        while IFS=, read -r td_uuid td_row; do
            for td_card; do
                [ "${td_card#*=}" != "$td_uuid" ] || echo "gpu ${td_card%%=*},$td_row"
            done
        done
}

# record_resources FILE OUTPUTS_FOLDER CARDS
# Appends a line for each sample. Whenever there are 1,000, every other one is dropped and the
# pause is doubled, so the file covers a run of any length.
record_resources() {
    umask 022
    td_pause=10 td_samples=0
    # The command has the processor to itself while it starts.
    sleep 0.2
    while :; do
        # shellcheck disable=SC2086 # The cards are a list of words.
        td_sample=$({ echo "time $(date +%s)"; print_usage "$2" "${TRAINDOCK_RUN-}"; print_cards $3; } | tr '\n' ';')
        echo "$td_sample" >>"$1"
        if [ $((td_samples += 1)) -ge 1000 ]; then
            sed -n 'p;n' "$1" >"$1.new" && mv -f "$1.new" "$1"
            td_pause=$((td_pause * 2)) td_samples=500
        fi
        # The first samples come sooner, so that a short run has a history too.
        sleep $((td_samples < 5 ? 2 : td_pause))
    done
}
