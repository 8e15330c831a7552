# shellcheck shell=bash
# A Slurm cluster: `cluster` is a login node with slurmctld and slurmdbd, `login2` is another login
# node, and `node1` and `node2` have two GPUs each. They share /home.

source "${BASH_SOURCE%/*}/other-runtimes.sh"
source "${BASH_SOURCE%/*}/../lib/network.sh"

has_first_cgroups() {
    [[ -e /sys/fs/cgroup/freezer/tasks ]]
}

print_slurm_conf() {
    cat <<'END'
ClusterName=lab
SlurmctldHost=lab-cluster
SlurmUser=root
ReturnToService=2
MpiDefault=none
KillWait=10
StateSaveLocation=/var/lib/slurmctld
SlurmdSpoolDir=/var/lib/slurmd
SlurmctldPidFile=/run/slurmctld.pid
SlurmdPidFile=/run/slurmd.pid
SlurmdParameters=config_overrides
GresTypes=gpu
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=1000
AuthInfo=cred_expire=10
SchedulerParameters=batch_sched_delay=0,sched_interval=1,bf_interval=2
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=lab-cluster
AccountingStorageEnforce=associations,limits,qos
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
NodeName=lab-node[1-2] CPUs=8 RealMemory=8000 Gres=gpu:a100:2
PartitionName=gpu Nodes=ALL Default=YES MaxTime=60
PartitionName=short Nodes=ALL MaxTime=1 MaxNodes=1
PartitionName=urgent Nodes=ALL MaxTime=60 PriorityTier=2 PreemptMode=OFF
END
    # With the second version of control groups, Slurm would need systemd.
    if has_first_cgroups; then
        printf '%s\n' ProctrackType=proctrack/cgroup TaskPlugin=task/cgroup
    else
        printf '%s\n' ProctrackType=proctrack/linuxproc TaskPlugin=task/none
    fi
}

install_slurm_files() {
    local other
    mkdir -p "$root"/etc/{slurm,munge} "$root"/var/lib/{slurmctld,slurmd,munge} "$root"/{run,var/log}/munge
    print_slurm_conf >"$root/etc/slurm/slurm.conf"
    echo 'Name=gpu Type=a100 File=/dev/nvidia[0-1]' >"$root/etc/slurm/gres.conf"
    if has_first_cgroups; then
        printf '%s\n' CgroupPlugin=cgroup/v1 Constrain{Devices,RAMSpace,SwapSpace}=yes >"$root/etc/slurm/cgroup.conf"
    fi
    install -m 600 "$state/hosts/shared/munge.key" "$root/etc/munge/"
    sed -i '/^127.0.1.1/d' "$root/etc/hosts"
    for other in cluster login2 node1 node2; do echo "$(address_of $other) lab-$other"; done >>"$root/etc/hosts"
}

# As on many clusters, Python comes from a module.
install_modules() {
    install_python /opt/python
    mkdir -p "$root/etc/profile.d" "$root/opt/modulefiles/python"
    printf '%s\n' '#%Module' 'prepend-path PATH /opt/python/bin' >"$root/opt/modulefiles/python/3"
    cat >"$root/etc/profile.d/modules.sh" <<'END'
export MODULEPATH=/opt/modulefiles
module() { eval "$(tclsh8.6 /usr/lib/*/modulecmd.tcl sh "$@")"; }
END
}

install_apptainer() {
    [[ -e $folder/apptainer ]] || return 0
    mkdir "$root/opt/apptainer"
    mount --bind -o ro "$folder/apptainer/apptainer" "$root/opt/apptainer"
    ln -s /opt/apptainer/bin/{apptainer,squashfuse,squashfuse_ll} "$root/usr/local/bin/"
}

install_node_gpus() {
    install -m 755 "$code/stand-ins/nvidia-smi" "$root/usr/bin/"
    sed -n "1p; s/^2, /0, /p; s/^3, /1, /p" "$code/stand-ins/simulated-gpus.csv" |
        sed "s/GPU-0/GPU-${host#node}/" >"$root/etc/simulated-gpus.csv"
    cp "$root/etc/simulated-gpus.csv" "$root/dev/"
    mknod -m 666 "$root/dev/nvidia0" c 195 0
    mknod -m 666 "$root/dev/nvidia1" c 195 1
}

start_accounting() {
    mariadb-install-db --no-defaults --user=root --datadir=/var/lib/mysql --skip-test-db \
        --innodb-log-file-size=4M --innodb-flush-method=nosync &>/var/log/mariadb-install.log
    spawn mariadb mariadbd --no-defaults --user=root --datadir=/var/lib/mysql --socket=/run/mariadb.sock \
        --bind-address=127.0.0.1 --skip-grant-tables --innodb-log-file-size=4M --innodb-flush-method=nosync
    await_daemon mariadb is_listening 3306
    (umask 077 && printf '%s\n' DbdHost=localhost SlurmUser=root PidFile=/run/slurmdbd.pid StorageHost=127.0.0.1 \
        StorageType=accounting_storage/mysql StorageUser=root >/etc/slurm/slurmdbd.conf)
    spawn slurmdbd slurmdbd -D
    await_daemon slurmdbd is_listening 6819
    sacctmgr --immediate --quiet <<'END' >/var/log/sacctmgr.log
add cluster lab
add qos brief MaxWall=5
add account research,teaching
add user trainer,visitor Accounts=research,teaching DefaultAccount=research QOS=normal,brief DefaultQOS=normal
END
}

# Each node sees a part of the machine's control groups as the whole.
start_slurmd() {
    local controller own=()
    if has_first_cgroups; then
        for controller in freezer memory devices cpuset cpuacct; do
            own+=("/sys/fs/cgroup/$controller/$(lab_cgroup)/$host")
            mkdir -p "${own[-1]}"
            [[ $controller == cpu* ]] || echo $$ >"${own[-1]}/cgroup.procs"
            mount --bind "${own[-1]}" "/sys/fs/cgroup/$controller"
        done
    fi
    spawn slurmd unshare --cgroup slurmd -D
}

has_address() {
    [[ -n $(ip -4 -o address show up scope global) ]]
}

become_cluster_host() {
    install_sshd_files
    install_tools
    make_own_devices
    install_slurm_files
    install_modules
    install_apptainer
    if [[ $host == node? ]]; then install_node_gpus; fi
    # One host makes the homes, and the others only need to know the accounts.
    mkdir "$root/shared-home"
    mount --bind "$state/hosts/shared/home" "$root/shared-home"
    enter_root
    remove_docker
    if [[ $host == cluster ]]; then mount --bind /shared-home /home; fi
    create_accounts
    if [[ $host != cluster ]]; then mount --bind /shared-home /home; fi
    umount /shared-home
    start_sshd
    spawn munged munged --foreground --force
    await_daemon munged test -S /run/munge/munge.socket.2
    # The host gets its link only once it is ready.
    touch /.ready
    wait_until 120 has_address
    case $host in
        cluster)
            start_accounting
            spawn slurmctld slurmctld -D
            ;;
        node?)
            wait_until 120 bash -c 'exec 2>/dev/null 3<>/dev/tcp/lab-cluster/6817'
            start_slurmd
            ;;
    esac
}
