# Prints the engine's settings, and where containerd keeps its files, on a line each.

info=$(run docker info --format '{{json .}}') || exit
# Without an engine, some clients still succeed. This other command then says what is wrong.
case $info in *'"ServerErrors":['*) run docker version >/dev/null || exit ;; esac
printf '%s\n' "$info"
[ ! -S /run/containerd/containerd.sock ] ||
    { echo 'root = "/var/lib/containerd"'; grep '^root *=' /etc/containerd/config.toml; } | tail -n 1
exit 0
