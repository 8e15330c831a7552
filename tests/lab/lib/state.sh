# shellcheck shell=bash
# Where a lab keeps its state, and how its processes are recognised.

# shellcheck disable=SC2034 # the other files use it
code=$(readlink -f "${BASH_SOURCE%/*}/..")
labs=/var/lib/traindock-lab
system_path=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin

die() {
    printf 'lab: %s\n' "$1" >&2
    exit 1
}

note() {
    printf 'lab: %s\n' "$1" >&2
}

select_lab() {
    name=$1
    state=$labs/$name
}

is_minimal() {
    [[ -e $state/minimal ]]
}

is_full() {
    [[ -e $state/full ]]
}

has_host() {
    [[ " $(<"$state/host-names") " == *" $1 "* ]]
}

# The control group above all of the lab's containers.
lab_cgroup() {
    echo "traindock-lab-$name"
}

# Starting and destroying labs is serialised by a lock, held on descriptor 9.
lock_labs() {
    mkdir -p "$labs"
    exec 9<"$labs"
    flock 9
}

# Sets `identity` to a live process's id, start time and boot, which a reused id cannot match.
identify() {
    local stat fields boot
    { read -r stat <"/proc/$1/stat"; } 2>/dev/null || return 1
    read -ra fields <<<"${stat##*) }"
    [[ ${fields[0]} != [ZX] ]] || return 1
    read -r boot </proc/sys/kernel/random/boot_id
    identity="${stat%% *} ${fields[19]} $boot"
}

# record_process PID|self FILE
record_process() {
    identify "$1" || return 1
    echo "$identity" >"$2"
}

is_alive() {
    local recorded
    { read -r recorded <"$1"; } 2>/dev/null || return 1
    identify "${recorded%% *}" && [[ $identity == "$recorded" ]]
}

has_ended() {
    ! is_alive "$1"
}

pid_in() {
    cut -d ' ' -f 1 "$1"
}

# A lab is wanted while its owner lives, or until `down` if it has none.
lab_is_wanted() {
    [[ ! -e $state/user/stop ]] || return 1
    [[ ! -e $state/pids/owner ]] || is_alive "$state/pids/owner" || return 1
    is_alive "$state/pids/starter" || [[ -e $state/ready ]]
}

lab_is_ready() {
    [[ -e $state/ready ]] && is_alive "$state/pids/keeper" && lab_is_wanted
}

# wait_until SECONDS COMMAND...
wait_until() {
    local deadline=$((SECONDS + $1))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.1
    done
}

# in_host HOST COMMAND...
in_host() {
    local pid
    pid=$(pid_in "$state/pids/$1")
    shift
    env -i PATH="$system_path" HOME=/root TERM="${TERM:-dumb}" \
        nsenter --target "$pid" --mount --net --pid --uts --ipc -- "$@"
}
