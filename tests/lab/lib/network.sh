# shellcheck shell=bash
# The lab's network: a bridge in the keeper's namespace, with one veth to the machine and one to each host.

source "${BASH_SOURCE%/*}/state.sh"

# The last part of each address. The machine has 1.
declare -A host_numbers=([desktop]=10 [server]=20 [bare]=30)

unused_address() {
    echo "$(<"$state/subnet").250"
}

address_of() {
    echo "$(<"$state/subnet").${host_numbers[$1]}"
}

on_switch() {
    nsenter --target "$(pid_in "$state/pids/keeper")" --net -- "$@"
}

# A default route, also one that a VPN has split in halves, is no collision.
is_routed() {
    local routes
    routes=$(ip -4 route show table all root "$1" && ip -4 route show table all match "$1")
    grep -qvE '^$|^([a-z]+ )?(default|[0-9.]+/[0-7]) ' <<<"$routes"
}

# Sets `subnet` to the first three parts of a free /24, and `link` to a free name for the machine's veth.
choose_subnet() {
    local prefix number
    for prefix in 10.213 198.19 192.168; do
        for number in {200..249}; do
            subnet=$prefix.$number link=tdlab$number
            if ! is_routed "$subnet.0/24" && ! ip link show "$link" &>/dev/null; then return; fi
        done
    done
    die "every subnet that the lab could use is already routed on this machine"
}

connect_machine() {
    on_switch ip link add name bridge0 up type bridge
    ip link add name "$link" type veth peer name machine netns "$(pid_in "$state/pids/keeper")"
    on_switch ip link set dev machine master bridge0 up
    ip address add "$subnet.1/24" dev "$link"
    ip link set dev "$link" up
}

# The switch's end of the link has the host's name. Hosts get no default route.
connect_host() {
    on_switch ip link add name "$1" type veth peer name eth0 netns "$(pid_in "$state/pids/$1")"
    on_switch ip link set dev "$1" master bridge0 up
    in_host "$1" ip address add "$(address_of "$1")/24" dev eth0
    in_host "$1" ip link set dev eth0 up
}

# The kernel would remove the link with the keeper's namespace, but only a moment later.
disconnect_machine() {
    if is_alive "$state/pids/keeper"; then on_switch ip link delete dev machine 2>/dev/null || true; fi
}
