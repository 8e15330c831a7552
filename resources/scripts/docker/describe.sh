# Prints the engine's settings, and where containerd keeps its files, on a line each.

# If it fails, it prints `rootless` for an account that has an engine of its own.
fail() {
    status=$?
    # The script that Docker Desktop leaves in Docker's place under WSL complains on stdout.
    case $info in *'found in this WSL'*) printf '%s\n' "$info" >&2 ;; esac
    [ ! -S "${XDG_RUNTIME_DIR:-/run/user/$(id -u)}/docker.sock" ] || echo rootless
    exit $status
}

info=$(run docker info --format '{{json .}}') || fail
# Without an engine, some clients still succeed. This other command then says what is wrong.
case $info in *'"ServerErrors":['*) run docker version >/dev/null || fail ;; esac
printf '%s\n' "$info"
[ ! -S /run/containerd/containerd.sock ] ||
    { echo 'root = "/var/lib/containerd"'; grep '^root *=' /etc/containerd/config.toml; } | tail -n 1
exit 0
