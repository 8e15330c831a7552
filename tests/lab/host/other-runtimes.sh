# shellcheck shell=bash
# The hosts without Docker that are no cluster: a server with rootless Podman, and a rented box.

source "${BASH_SOURCE%/*}/accounts.sh"
source "${BASH_SOURCE%/*}/filesystem.sh"
source "${BASH_SOURCE%/*}/services.sh"

remove_docker() {
    rm -f /usr/{,local/}{bin,sbin}/docker{,d}
}

install_tools() {
    cp -a --remove-destination "$folder/tools/usr" "$root/"
}

# The machine's devices may be closed to users, so the host gets a /dev of its own.
make_own_devices() {
    local device
    mount -t tmpfs -o mode=755 tmpfs "$root/dev"
    mkdir "$root"/dev/{net,pts,shm}
    for device in null:1:3 zero:1:5 full:1:7 random:1:8 urandom:1:9 tty:5:0 fuse:10:229 net/tun:10:200; do
        IFS=: read -r -a device <<<"$device"
        mknod -m 666 "$root/dev/${device[0]}" c "${device[@]:1}"
    done
    mount -t devpts -o newinstance,ptmxmode=666,gid=5,mode=620 devpts "$root/dev/pts"
    mount -t tmpfs tmpfs "$root/dev/shm"
    ln -s pts/ptmx "$root/dev/ptmx"
    ln -s /proc/self/fd "$root/dev/fd"
    ln -s fd/0 "$root/dev/stdin"
    ln -s fd/1 "$root/dev/stdout"
    ln -s fd/2 "$root/dev/stderr"
}

# install_python FOLDER: a virtual environment with the packages of the lab's Python image.
install_python() {
    local site
    /usr/bin/python3 -m venv --without-pip "$root$1"
    sed -i "s|$root||" "$root$1"/bin/activate
    site=$(echo "$root$1"/lib/python3*/site-packages)
    tar --extract --file "$folder/python/rootfs.tar" --directory "$site" --strip-components 6 \
        --wildcards './usr/local/lib/python3*/dist-packages/*'
}

# print_cdi_device NAME: like NVIDIA's, it brings nvidia-smi, which shows the container's own card.
print_cdi_device() {
    mkdir -p "/etc/cdi/cards/$1"
    cat <<END
  - name: "$1"
    containerEdits:
      mounts:
        - {hostPath: /etc/cdi/cards/$1, containerPath: /dev/simulated-gpus/cards/$1, options: [ro, bind]}
END
}

become_podman_server() {
    install_sshd_files
    install -m 755 "$code/stand-ins/nvidia-smi" "$root/usr/bin/"
    install -m 644 "$code/stand-ins/simulated-gpus.csv" "$root/etc/"
    install_tools
    make_own_devices
    enter_root
    remove_docker
    create_accounts
    echo trainer:200000:65536 | tee /etc/subuid >/etc/subgid
    mkdir -p /etc/containers /etc/cdi
    echo '{"default": [{"type": "insecureAcceptAnything"}]}' >/etc/containers/policy.json
    # crun refuses machines that have both versions of control groups.
    printf '%s\n' '[engine]' 'runtime = "runc"' 'cgroup_manager = "cgroupfs"' 'events_logger = "file"' >/etc/containers/containers.conf
    # Debian 12 would give a rootless account vfs, which copies each layer.
    install -d -o trainer -g trainer /home/trainer/.config{,/containers}
    printf '%s\n' '[storage]' 'driver = "overlay"' >/home/trainer/.config/containers/storage.conf
    {
        cat <<'END'
cdiVersion: 0.5.0
kind: nvidia.com/gpu
containerEdits:
  mounts:
    - {hostPath: /usr/bin/nvidia-smi, containerPath: /usr/bin/nvidia-smi, options: [ro, bind]}
    - {hostPath: /usr/bin/mawk, containerPath: /usr/local/bin/awk, options: [ro, bind]}
    - {hostPath: /etc, containerPath: /dev/simulated-gpus/etc, options: [ro, bind]}
devices:
END
        for card in 0 1 2 3; do print_cdi_device $card; done
    } >/etc/cdi/nvidia.yaml
    mount --make-rshared /
    start_sshd
}

# A container as the providers rent it out. Root may not mount or make namespaces, Python is on the
# PATH only in a login shell, and there is a second disk for data.
become_box() {
    install_sshd_files
    install -m 755 "$code/stand-ins/nvidia-smi" "$root/usr/bin/"
    install -m 644 "$code/stand-ins/simulated-gpus.csv" "$root/etc/"
    install_python /opt/python
    enter_root
    remove_docker
    create_accounts
    touch /.dockerenv
    mkdir /etc/profile.d /root/autodl-tmp
    mount -t tmpfs -o size=4096g,mode=755 tmpfs /root/autodl-tmp
    # shellcheck disable=SC2016 # the login shell expands it
    echo 'PATH=/opt/python/bin:$PATH' >/etc/profile.d/python.sh
    start_sshd setpriv --bounding-set -sys_admin,-sys_ptrace
}
