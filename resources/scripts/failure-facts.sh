# Prints what a server knows that may explain a run's end.
#
# Usage: failure-facts.sh CONTAINER OUTPUTS ENGINE_FOLDER IS_ROOTLESS
#
# Many servers keep the kernel's log from ordinary accounts.

sed -n 's/^MemTotal: *\([0-9]*\).*/memory \1/p' /proc/meminfo
sed -n 's/^btime/booted/p' /proc/stat
pid=/var/run/docker.pid; [ "$4" = 0 ] || pid=${XDG_RUNTIME_DIR:-/run/user/$(id -u)}/docker.pid
stat -c 'docker %Y' "$pid"
{ dmesg || timeout 5 journalctl -kq -n 20000; } | grep -e "task_memcg=[^,]*$1" -e "Task in [^ ]*$1" |
    sed -n 's/.*\(oom-kill:\)/kernel \1/p; s/.*\(Task in .* killed\)/kernel \1/p' | tail -n 1
timeout 5 stat -f -c 'disk %a %S %c %d %n' -- "$2" "$3"
