# Prints the engine's version, its settings, and where containerd keeps its files, on a line each.

run docker version --format '{{json .Server}}' || exit
run docker info --format '{{json .}}'
[ ! -S /run/containerd/containerd.sock ] ||
    { echo 'root = "/var/lib/containerd"'; grep '^root *=' /etc/containerd/config.toml; } | tail -n 1
exit 0
