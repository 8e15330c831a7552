# shellcheck shell=bash
# Becoming root, and running commands as the user who called, in their own environment.

source "${BASH_SOURCE%/*}/state.sh"

sudo_options=("--preserve-env=http_proxy,https_proxy,no_proxy")

require_sudo() {
    command -v sudo >/dev/null || die "the lab needs root, and sudo is not installed"
    sudo true || die "the lab needs root, and sudo did not grant it"
}

exec_with_sudo() {
    require_sudo
    exec sudo "${sudo_options[@]}" "$@"
}

# sudo drops most variables, so they travel in a file that only the caller can read.
save_environment() {
    saved_environment=$(mktemp)
    env -0 >"$saved_environment"
}

# become_root ARGUMENT...: returns in a process that is root, which may be a second run of `lab`.
become_root() {
    if ((EUID != 0)); then
        require_sudo
        save_environment
        trap 'rm -f "$saved_environment"' EXIT
        sudo "${sudo_options[@]}" env LAB_CALLER_ENVIRONMENT="$saved_environment" "$code/lab" "$@"
        exit
    fi
    PATH=$system_path
    umask 022
}

as_caller() {
    if [[ -v LAB_CALLER_ENVIRONMENT ]]; then
        setpriv --reuid "$SUDO_UID" --regid "$SUDO_GID" --init-groups \
            env -i "$code/with-environment" "$LAB_CALLER_ENVIRONMENT" "$@"
    else
        "$@"
    fi
}

give_to_caller() {
    chown -R "${SUDO_UID:-0}:${SUDO_GID:-0}" "$@"
}

# exec_as_caller_on_network_of PID COMMAND...
exec_as_caller_on_network_of() {
    local join=(nsenter --target "$1" --net --)
    shift
    ((EUID != 0)) || exec "${join[@]}" "$@"
    require_sudo
    save_environment
    exec sudo "${join[@]}" setpriv --reuid "$EUID" --regid "$(id -g)" --groups "$(id -G | tr ' ' ,)" \
        env -i "$code/with-environment" --delete "$saved_environment" "$@"
}
