# shellcheck shell=bash
# The demo of quickstart.sh: the example, a lab of its own, and settings that are thrown away afterwards.

demo_lab=(tests/lab/lab --name demo --owner $$)
demo_outputs=build/demo-outputs

end_demo() {
    local child
    trap '' INT TERM HUP
    for child in $(jobs -pr); do
        kill "$child" 2>/dev/null || true
        wait "$child" || true
    done
    [[ -z $manifest ]] || "${demo_lab[@]}" down || true
    rm -rf "$scratch"
}

manifest_value() {
    python3 -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1" <"$manifest"
}

start_demo() {
    manifest=
    scratch=$(mktemp -d -t traindock-demo.XXXXXX)
    trap end_demo EXIT
    echo "Starting a lab server on this machine." >&2
    manifest=$("${demo_lab[@]}" --minimal up desktop server)
    ssh_config=$(manifest_value sshConfig)

    project=$scratch/example
    cp -r resources/example "$project"
    sed -i '/^  build:/a\  args: {BASE: "traindock-lab/python:latest"}' "$project/traindock.yaml"

    DOCKER_HOST=$(manifest_value dockerHost)
    unset DOCKER_CONTEXT DOCKER_TLS_VERIFY DOCKER_CERT_PATH
    export DOCKER_HOST DOCKER_CONFIG=$scratch/docker
    export XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_CACHE_HOME=$scratch/cache
    mkdir -p "$DOCKER_CONFIG" "$XDG_CONFIG_HOME/traindock" "$XDG_DATA_HOME" "$XDG_CACHE_HOME"
    echo '{"version":1,"servers":[{"name":"Lab server","host":"lab-server"}]}' \
        >"$XDG_CONFIG_HOME/traindock/settings.json"
}

# Runs a long command as a job, which end_demo can stop if a signal comes first.
interruptible() {
    "$@" &
    wait $!
}

demo_in_window() {
    interruptible build/bin/traindock --ssh-config "$ssh_config" --server 'Lab server' --run "$project"
}

demo_in_terminal() {
    local cli=(build/bin/traindock-cli --ssh-config "$ssh_config") epochs loss checkpoint
    interruptible "${cli[@]}" run "$project" lab-server --name demo --wait
    epochs=$("${cli[@]}" logs lab-server demo | sed -n 's|^epoch \([0-9]*\)/.*|\1|p' | tail -n 1)

    mkfifo "$scratch/watch"
    "${cli[@]}" watch lab-server demo >"$scratch/watch" &
    watcher=$!
    exec 3<"$scratch/watch"
    if ! read -r -t 180 -u 3 dashboard; then
        echo "The dashboard did not come up." >&2
        return 1
    fi
    loss=$(python3 packaging/read_scalar.py "$dashboard" metrics/loss "$epochs")

    rm -rf "$demo_outputs"
    interruptible "${cli[@]}" fetch lab-server demo "$demo_outputs"
    checkpoint=$PWD/$demo_outputs/checkpoints/last.npz
    if [[ ! -f $checkpoint ]]; then
        echo "The run's outputs have no checkpoints/last.npz." >&2
        return 1
    fi
    cat <<END

Last loss, as the dashboard served it: $loss (epoch $epochs)
Fetched checkpoint: $checkpoint
  size    $(stat --format %s "$checkpoint") bytes
  sha256  $(sha256sum <"$checkpoint" | cut -d ' ' -f 1)
END
}

keep_dashboard() {
    printf '\nThe dashboard is at %s\nPress Ctrl-C to stop it and clean up.\n' "$dashboard"
    trap 'exit 0' INT
    wait "$watcher"
}
