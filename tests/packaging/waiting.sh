# shellcheck shell=bash
# What the scripts inside a tree wait for.

cli() {
    traindock-cli --ssh-config "$SSH_CONFIG" "$@"
}

# await WHAT COMMAND...
await() {
    local deadline=$((SECONDS + 150))
    until "${@:2}"; do
        [[ ! -v window || -e /proc/$window ]] || { echo "The window has crashed before $1." >&2 && exit 1; }
        ((SECONDS < deadline)) || { echo "Waited in vain for $1." >&2 && exit 1; }
        sleep 1
    done
    echo "Seen: $1"
}

# Prints the /proc folders of the processes whose command line matches.
processes() {
    grep -l -a -s -E -e "$1" /proc/[0-9]*/cmdline | sed 's|/cmdline$||'
}

is_running() {
    [[ -n $(processes "$1") ]]
}

is_gone() {
    ! is_running "$1"
}

has_finished() {
    [[ $(cli runs lab-server | grep -F -e "$1") == *[Ff]inished* ]]
}
