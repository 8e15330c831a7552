# shellcheck shell=bash
# Starting a lab. Runs as root.

source "${BASH_SOURCE%/*}/cache.sh"
source "${BASH_SOURCE%/*}/down.sh"
source "${BASH_SOURCE%/*}/manifest.sh"
source "${BASH_SOURCE%/*}/privilege.sh"

require_tools() {
    local tool
    for tool in dockerd docker ip iptables ssh-keygen mmdebstrap; do
        command -v "$tool" >/dev/null || die "$tool is not installed; run: packaging/install-dependencies.sh lab"
    done
    unshare --mount --net --pid --uts --ipc --fork true ||
        die "this machine does not allow new namespaces (is it an unprivileged container?)"
}

# prepare_cache EXTENT HOST...: sets the variables that name the cached folders.
prepare_cache() {
    local extent=$1 minimal=false host
    [[ $extent != minimal ]] || minimal=true
    shift
    for host; do
        if [[ $host == desktop || $host == box || $host == cluster ]]; then
            python_image=$(cached python-image python-image \
                "$code/../../resources/example/requirements.txt" "$code/recipes/constraints.txt")
        fi
        if [[ $host == desktop ]]; then
            busybox_image=$(cached busybox-image busybox-image)
            $minimal || registry=$(cached registry unpack docker-registry)
            $minimal || keyring=$(cached keyring keyring)
            [[ $extent != full ]] || pytorch_image=$(cached pytorch-image pytorch-image \
                "$python_image/rootfs.tar" "$code/recipes/pytorch-requirements.txt")
        elif [[ $host == modern* ]]; then
            modern_root=$(cached modern-root debian-root trixie bindfs busybox rust-coreutils sudo-rs)
        elif [[ $host == newest ]]; then
            newest_root=$(cached newest-root debian-root testing mount passwd)
        elif [[ ! -x /usr/sbin/sshd ]]; then
            sshd=$(cached sshd unpack openssh-server openssh-sftp-server)
        fi
        if [[ $host == server ]] && ! $minimal; then server_tools=$(cached server-tools server-tools); fi
        if [[ $host == podman ]]; then
            podman_tools=$(cached podman-tools podman-tools)
        elif [[ $host == cluster ]]; then
            slurm_tools=$(cached slurm-tools slurm-tools)
            if as_caller bash -lc 'command -v micromamba' >/dev/null; then apptainer=$(cached apptainer apptainer); fi
        fi
    done
}

require_name_is_free() {
    lab_is_ready || return 0
    [[ ! -e $state/pids/owner ]] || die "lab '$name' is in use by process $(pid_in "$state/pids/owner")"
    die "lab '$name' is already running; stop it with: lab --name $name down"
}

# create_state OWNER_PID HOST...
create_state() {
    mkdir -p "$state"/{logs,pids}
    mkdir -m 700 "$state"/{hosts,user}
    record_process $$ "$state/pids/starter"
    [[ -z $1 ]] || record_process "$1" "$state/pids/owner" || die "its owner, process $1, is not running"
    shift
    echo "$*" >"$state/host-names"
    echo "$subnet" >"$state/subnet"
    # The lab runs a copy, so that the checkout can change or go while it is up.
    cp -r "$code" "$state/code"
}

# Lays out the folder that host/init starts from.
stage_host() {
    local folder=$state/hosts/$1
    mkdir "$folder"
    case $1 in
        desktop)
            [[ -z $registry ]] || ln -s "$registry" "$folder/unpacked"
            [[ -z $registry ]] || cp "$registry/usr/bin/docker-registry" "$state/"
            [[ -z $keyring ]] || cp -r "$keyring" "$state/keyring"
            ;;
        modern*) ln -s "$modern_root/rootfs.tar" "$folder/" ;;
        newest) ln -s "$newest_root/rootfs.tar" "$folder/" ;;
        *)
            [[ -z $sshd ]] || ln -s "$sshd" "$folder/unpacked"
            [[ $1 != server || -z $server_tools ]] || ln -s "$server_tools" "$folder/tools"
            ;;&
        podman) ln -s "$podman_tools" "$folder/tools" ;;
        box) ln -s "$python_image" "$folder/python" ;;
        cluster | login2 | node?)
            ln -s "$slurm_tools" "$folder/tools"
            ln -s "$python_image" "$folder/python"
            [[ -z $apptainer ]] || ln -s "$apptainer" "$folder/apptainer"
            mkdir -p "$state/hosts/shared/home"
            [[ -e $state/hosts/shared/munge.key ]] || head -c 128 /dev/urandom >"$state/hosts/shared/munge.key"
            ;;
    esac
    if [[ $1 == *desktop ]]; then
        printf '%s\n' /home /tmp /var/tmp "$(readlink -f "$code/../..")" >"$folder/shared-folders"
    else
        make_host_credentials "$1"
    fi
}

host_has_settled() {
    [[ -e $state/hosts/$1/root/.ready ]] || has_ended "$state/pids/keeper" ||
        { [[ -s $state/pids/$1 ]] && has_ended "$state/pids/$1"; }
}

await_host() {
    wait_until 120 host_has_settled "$1" || true
    [[ ! -e $state/hosts/$1/root/.ready ]] || return 0
    tail -n 20 "$state/logs/keeper.log" "$state/logs/$1.log" >&2 || true
    die "host '$1' did not start: $(tail -n 1 "$state/logs/$1.log" 2>&1)"
}

cluster_has_settled() {
    [[ $(in_host cluster timeout 5 sinfo -h -p gpu -t idle -o %D 2>/dev/null) == 2 ]] ||
        has_ended "$state/pids/cluster" || has_ended "$state/pids/node1"
}

await_cluster() {
    wait_until 90 cluster_has_settled && is_alive "$state/pids/cluster" && is_alive "$state/pids/node1" && return
    tail -n 20 "$state"/logs/{cluster,node1}.log "$state"/hosts/{cluster,node1}/root/var/log/slurm*.log >&2 || true
    die "the cluster's nodes did not become idle"
}

# import_image NAME FOLDER COMMAND
import_image() {
    in_host desktop docker import --change "ENV PATH=$system_path" --change "CMD [\"$3\"]" \
        - "traindock-lab/$1:latest" <"$2/rootfs.tar" >/dev/null
}

# add_image NAME: the recipe gets the files recipes/NAME-*.txt as its arguments.
add_image() {
    local inputs folder
    [[ -x $code/recipes/$1-image ]] || die "there is no recipe for an image called '$1'"
    mapfile -t inputs < <(compgen -G "$code/recipes/$1-*.txt" || true)
    folder=$(cached "$1-image" "$1-image" "${inputs[@]}")
    import_image "$1" "$folder" python3
}

abandon_start() {
    trap - ERR
    trap '' INT TERM HUP
    destroy_lab
    [[ -z $failed_command ]] || die "could not start: '$failed_command' failed"
}

# start_lab OWNER_PID minimal|usual|full HOST...
start_lab() {
    local owner_pid=$1 extent=$2 host
    local python_image='' busybox_image='' pytorch_image='' modern_root='' newest_root=''
    local registry='' keyring='' sshd='' server_tools='' podman_tools='' slurm_tools='' apptainer=''
    shift 2
    require_name_is_free
    require_tools
    prepare_cache "$extent" "$@"

    lock_labs
    require_name_is_free
    destroy_lab
    failed_command=
    trap 'failed_command=$BASH_COMMAND' ERR
    trap abandon_start EXIT

    choose_subnet
    create_state "$owner_pid" "$@"
    touch "$state/$extent"
    make_user_credentials
    for host; do stage_host "$host"; done
    write_ssh_config
    write_manifest
    env -i --chdir / PATH="$system_path" setsid --fork unshare --net "$state/code/keeper" "$name" \
        </dev/null &>"$state/logs/keeper.log"
    wait_until 30 is_alive "$state/pids/keeper" || die "its keeper did not start: $(<"$state/logs/keeper.log")"

    connect_machine
    for host; do
        await_host "$host"
        connect_host "$host"
        if [[ $host == desktop ]]; then
            import_image python "$python_image" python3
            import_image busybox "$busybox_image" sh
            if is_full; then in_host desktop docker load --quiet <"$pytorch_image/image.tar" >/dev/null; fi
        fi
    done
    if has_jump_route; then connect_jump_route; fi
    if has_host cluster; then await_cluster; fi
    if has_link_control; then
        wait_until 30 test -S "$state/user/link.sock" || die "link control did not start: $(<"$state/logs/keeper.log")"
    fi
    give_to_caller "$state/user"
    touch "$state/ready"
    trap - ERR EXIT
    echo "$state/user/lab.json"
}
