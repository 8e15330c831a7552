# shellcheck shell=bash
# Stopping a lab, or clearing what is left of one.

source "${BASH_SOURCE%/*}/network.sh"

# require_right_to_stop OWNER_PID
require_right_to_stop() {
    is_alive "$state/pids/keeper" || return 0
    if is_alive "$state/pids/owner" && [[ $(pid_in "$state/pids/owner") != "$1" ]]; then
        die "lab '$name' is in use by process $(pid_in "$state/pids/owner"), and stops when that ends"
    fi
    if lab_is_ready; then
        [[ -z $1 || -e $state/pids/owner ]] || die "lab '$name' was not started for process $1"
        [[ -w $state/user ]] || die "lab '$name' belongs to another user"
    fi
}

# The keeper is root already, so this needs no sudo.
ask_keeper_to_stop() {
    local keeper
    ((EUID != 0)) && is_alive "$state/pids/keeper" || return 0
    keeper=$(pid_in "$state/pids/keeper")
    touch "$state/user/stop" 2>/dev/null || return 0
    while identify "$keeper"; do sleep 0.1; done
}

end_process() {
    is_alive "$1" || return 0
    kill -KILL "$(pid_in "$1")" 2>/dev/null || true
    wait_until 60 has_ended "$1" || die "process $(pid_in "$1") of lab '$name' does not end"
}

remove_cgroups() {
    local folder cgroup
    cgroup=$(lab_cgroup)
    for folder in "/sys/fs/cgroup/$cgroup" /sys/fs/cgroup/*/"$cgroup"; do
        [[ ! -d $folder ]] || find "$folder" -depth -type d -delete 2>/dev/null || return 1
    done
}

# Runs as root, under the lock. A host's processes, containers, mounts and links all end with its
# first process, which leaves only control groups and files.
destroy_lab() {
    local host
    [[ -e $state ]] || return 0
    rm -f "$state/ready"
    disconnect_machine
    [[ $(pid_in "$state/pids/keeper" 2>/dev/null) == "$$" ]] || end_process "$state/pids/keeper"
    for host in "${!host_numbers[@]}"; do end_process "$state/pids/$host"; done
    wait_until 10 remove_cgroups || note "could not remove the control group $(lab_cgroup)"
    rm -rf --one-file-system "$state"
}
