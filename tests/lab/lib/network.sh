# shellcheck shell=bash
# The lab's network: a bridge in the keeper's namespace, with one veth to the machine and one to each host.

source "${BASH_SOURCE%/*}/state.sh"

# The last part of each address. The machine has 1, and modern-desktop is on the desktop's network stack.
declare -A host_numbers=([desktop]=10 [modern-desktop]=10 [server]=20 [bare]=30 [modern]=40 [second]=50
    [newest]=60 [podman]=70 [box]=80 [cluster]=90 [login2]=91 [node1]=92 [node2]=93 [gateway]=130)

unused_address() {
    echo "$(<"$state/subnet").250"
}

address_of() {
    echo "$(<"$state/subnet").${host_numbers[$1]}"
}

address6_of() {
    echo "fd7d:1ab::${host_numbers[$1]}"
}

# The server's address that link control leaves alone.
admin_address() {
    echo "$(<"$state/subnet").21"
}

# The server's address that only the gateway reaches.
behind_address() {
    echo "$(<"$state/subnet").134"
}

has_jump_route() {
    has_host bare && has_host gateway && has_host server
}

has_link_control() {
    ! is_minimal && has_host desktop && has_host server
}

sshd_addresses_of() {
    address_of "$1"
    [[ $1 == server ]] || return 0
    admin_address
    is_minimal || address6_of server
    if has_jump_route; then behind_address; fi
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
    [[ $1 != gateway && $1 != modern-desktop ]] || return 0
    on_switch ip link add name "$1" type veth peer name eth0 netns "$(pid_in "$state/pids/$1")"
    on_switch ip link set dev "$1" master bridge0 up
    in_host "$1" ip address add "$(address_of "$1")/24" dev eth0
    [[ $1 != server ]] || in_host server ip address add "$(admin_address)/24" dev eth0
    is_minimal || in_host "$1" ip address add "$(address6_of "$1")/64" dev eth0 nodad
    in_host "$1" ip link set dev eth0 up
}

# connect_pair HOST ADDRESS HOST ADDRESS: a link that only these two have.
connect_pair() {
    ip link add name "to-$3" netns "$(pid_in "$state/pids/$1")" type veth \
        peer name "to-$1" netns "$(pid_in "$state/pids/$3")"
    in_host "$1" ip address add "$2/30" dev "to-$3"
    in_host "$3" ip address add "$4/30" dev "to-$1"
    in_host "$1" ip link set dev "to-$3" up
    in_host "$3" ip link set dev "to-$1" up
}

# bare - gateway - server. The addresses are from the lab's subnet, so that a direct attempt never leaves the lab.
connect_jump_route() {
    local host
    connect_pair bare "$subnet.129" gateway "$(address_of gateway)"
    connect_pair gateway "$subnet.133" server "$(behind_address)"
    for host in $(<"$state/host-names"); do
        [[ $host != modern-desktop ]] || continue
        in_host "$host" ip route add unreachable "$subnet.128/29"
        in_host "$host" tee /proc/sys/net/ipv4/conf/all/arp_ignore <<<1 >/dev/null
    done
}

# The kernel would remove the link with the keeper's namespace, but only a moment later.
disconnect_machine() {
    if is_alive "$state/pids/keeper"; then on_switch ip link delete dev machine 2>/dev/null || true; fi
}
