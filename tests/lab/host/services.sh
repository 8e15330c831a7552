# shellcheck shell=bash
# The daemons of a host. Runs inside the host; each function returns once its daemon answers.

source "${BASH_SOURCE%/*}/../lib/state.sh"

is_listening() {
    [[ -n $(ss -Hltn "sport = $1") ]]
}

docker_answers() {
    docker version &>/dev/null
}

# answers_or_died PID CHECK...
answers_or_died() {
    ! kill -0 "$1" 2>/dev/null || "${@:2}"
}

# spawn NAME COMMAND...: a background job would otherwise ignore SIGINT, and so would all that it starts.
spawn() {
    env --default-signal "${@:2}" &>"/var/log/$1.log" &
}

# await_daemon NAME CHECK...: waits for the daemon that was spawned last.
await_daemon() {
    wait_until 90 answers_or_died $! "${@:2}" || true
    "${@:2}" && return
    tail -n 15 "/var/log/$1.log"
    echo "$1 does not answer: $(tail -n 1 "/var/log/$1.log")"
    return 1
}

# start_sshd [WRAPPER...]
# shellcheck disable=SC2120 # most hosts need no wrapper
start_sshd() {
    # OpenSSH 9.8 and later would shut out a client after a few tests of wrong passwords.
    if /usr/sbin/sshd -t -o PerSourcePenalties=no 2>/dev/null; then
        echo 'PerSourcePenalties no' >/etc/ssh/sshd_config.d/penalties.conf
    fi
    spawn sshd "$@" /usr/sbin/sshd -D -e
    await_daemon sshd is_listening 22
}

start_registry() {
    cat >/etc/lab-registry.yml <<'END'
version: 0.1
http: {addr: "127.0.0.1:5000"}
storage:
  filesystem: {rootdirectory: /var/lib/registry}
  delete: {enabled: true}
END
    spawn registry docker-registry serve /etc/lab-registry.yml
    await_daemon registry is_listening 5000
}

choose_storage_driver() {
    local probe=/var/lib/overlay-probe
    mkdir -p "$probe"/{lower,upper,work,merged}
    if mount -t overlay overlay -o "lowerdir=$probe/lower,upperdir=$probe/upper,workdir=$probe/work" \
        "$probe/merged" 2>/dev/null; then
        umount "$probe/merged"
        echo overlay2
    elif command -v fuse-overlayfs >/dev/null; then
        echo fuse-overlayfs
    else
        echo vfs
    fi
    rm -rf "$probe"
}

# start_docker classic|containerd [DOCKERD_OPTION...]: the first argument is the image store.
start_docker() {
    local driver store
    driver=$(choose_storage_driver)
    store="\"storage-driver\": \"$driver\""
    if [[ $1 == containerd ]]; then
        if [[ $driver == overlay2 ]]; then driver=overlayfs; else driver=native; fi
        store="\"storage-driver\": \"$driver\", \"features\": {\"containerd-snapshotter\": true}"
    fi
    shift
    mkdir /etc/docker
    cat >/etc/docker/daemon.json <<END
{
  $store,
  "exec-opts": ["native.cgroupdriver=cgroupfs"],
  "cgroup-parent": "/$(lab_cgroup)/$(uname -n)"
}
END
    spawn dockerd dockerd --host unix:///var/run/docker.sock "$@"
    await_daemon dockerd docker_answers
}
