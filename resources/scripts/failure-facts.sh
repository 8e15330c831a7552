# Prints what a server knows that may explain a run's end.
#
# Usage: failure-facts.sh CONTAINER OUTPUTS ENGINE_FOLDER IS_ROOTLESS SAMPLES
#
# Many servers keep the kernel's log from ordinary accounts.

sed -n 's/^MemTotal: *\([0-9]*\).*/memory \1/p' /proc/meminfo
sed -n 's/^btime/booted/p' /proc/stat
pid=/var/run/docker.pid; [ "$4" = 0 ] || pid=${XDG_RUNTIME_DIR:-/run/user/$(id -u)}/docker.pid
stat -c 'docker %Y' "$pid"
kernel=$({ dmesg || timeout 5 journalctl -kq -n 20000 -o short-monotonic; } |
    grep -e "task_memcg=[^,]*$1" -e "Task in [^ ]*$1" -e 'NVRM: Xid')
printf '%s\n' "$kernel" |
    sed -n 's/.*\(oom-kill:\)/kernel \1/p; s/.*\(Task in .* killed\)/kernel \1/p' | tail -n 1
printf '%s\n' "$kernel" | sed -n 's/^\[ *\([0-9]*\)\..*\(NVRM: Xid\)/xid \1 \2/p' | tail -n 50
config=${DOCKER_CONFIG:-$HOME/.docker}/config.json
! grep -qi '"\(http\|https\|all\)Proxy"' "$config" || echo "proxy $config"
# The run can write to its state folder, and so could put a link there.
[ ! -f "$5" ] || [ -L "$5" ] || tail -c 2097152 "$5" | tr ';' '\n' |
    awk '$1 == "shm" { seen = 1; used = ($2 - $3) * $5; if (used > most) most = used }
        END { if (seen) printf "shm %.0f\n", most }'
timeout 5 stat -f -c 'disk %a %S %c %d %n' -- "$2" "$3"
