# The parts of a query for GPUs and their holders. Each prints sections, as a name and a text that
# both end in NUL.

section() {
    printf '%s\0%s\0' "$1" "$2"
}

# One field that a driver does not know fails the whole query, so each such field is dropped in
# turn. So may one lost card, and then the others are asked one by one.
ask_smi() {
    apps='' xml=''
    PATH=$PATH:/usr/lib/wsl/lib
    command -v nvidia-smi >/dev/null || { section absent; exit 0; }
    fields=index,uuid,driver_version,memory.total,memory.used,utilization.gpu,temperature.gpu
    fields=$fields,power.draw,power.limit,mig.mode.current,compute_cap,name
    columns=gpu_uuid,pid,used_gpu_memory,process_name
    ask() { nvidia-smi "$@" --format=csv,noheader,nounits 2>&1; }
    while :; do
        cards=$(ask --query-gpu="$fields"); status=$?
        odd=${cards#*Field \"}; odd=,${odd%%\" is not a valid*},
        case $fields in *"$odd"*) fields=${fields%%"$odd"*},${fields#*"$odd"} ;; *) break ;; esac
    done
    if printf '%s\n' "$cards" | grep -q '^[0-9][0-9]*,'; then
        apps=$(ask --query-compute-apps=$columns)
    elif [ "$status" = 2 ]; then
        xml=$(nvidia-smi -q -x 2>/dev/null)
    elif printf '%s\n' "$cards" | grep -q '^Unable to determine'; then
        listed=$(nvidia-smi -L 2>&1)
        each() {
            for index in $(printf '%s\n' "$listed" | sed -n 's/^GPU \([0-9][0-9]*\):.*/\1/p'); do
                ask -i "$index" "$1"
            done
        }
        cards=$(printf '%s\n' "$cards" "$listed"; each --query-gpu="$fields")
        apps=$(each --query-compute-apps=$columns)
    fi
    case $cards in *", Enabled,"*) section instances "$(nvidia-smi -L 2>/dev/null)" ;; esac
    section fields "$fields"; section cards "$cards"; section columns $columns; section apps "$apps"
    section xml "$xml"; section status "$status"
    procs=$(for pid in self $(printf '%s\n' "$apps" "$xml" |
            sed -n 's/^GPU-[^,]*, *\([0-9][0-9]*\),.*/\1/p; s/.*<pid>\([0-9]*\)<.*/\1/p' | sort -u); do
        grep -sHE '^Uid:|^[0-9]+$|[0-9a-f]{64}' "/proc/$pid/status" "/proc/$pid/loginuid" "/proc/$pid/cgroup"
        grep -sazH '^TRAINDOCK_TASK=' "/proc/$pid/environ" | tr '\0' '\n'
    done)
    section procs "$procs"
}

# ask_accounts [CONTAINERS]
# Names the users of the processes that ask_smi has found, and of the containers.
ask_accounts() {
    uids=$(printf '%s\n' "$procs" "${1-}" | sed -n \
        -e 's/.*status:Uid:[^0-9]*\([0-9]*\).*/\1/p' -e 's/.*loginuid:\([0-9]*\)$/\1/p' \
        -e 's/^ *"User": "\([0-9][0-9]*\).*/\1/p' | sort -u)
    # shellcheck disable=SC2086 # This is a list of words.
    [ -z "$uids" ] || section accounts "$({ getent passwd $uids || cat /etc/passwd; } | cut -d: -f1,3)"
}
