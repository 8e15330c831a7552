#!/bin/bash
# From a fresh clone to a running Traindock.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
source packaging/build.sh
source packaging/demo.sh

usage() {
    cat <<'END'
Usage: packaging/quickstart.sh [--demo [--keep]]

Installs the Debian packages that are missing, builds Traindock and opens it.

  --demo   Train the bundled example on a throwaway server that runs on this machine.
           Needs root or sudo, but no GPU or image registry, and leaves your settings alone.
           With no display, does the same through traindock-cli and prints the result.
  --keep   With --demo and no display: leave the dashboard up until Ctrl-C.
  --help   Show this text.
END
}

bad_usage() {
    usage >&2
    printf '\n%s\n' "$1" >&2
    exit 2
}

demo=false
keep=false
for argument; do
    case $argument in
        --demo) demo=true ;;
        --keep) keep=true ;;
        -h | --help) usage && exit ;;
        *) bad_usage "Unknown argument: $argument" ;;
    esac
done
if $keep && ! $demo; then bad_usage "--keep goes with --demo."; fi

groups=(build run)
if $demo; then groups+=(lab); fi
packaging/install-dependencies.sh "${groups[@]}"
choose_build release
configure_build >&2
build_targets traindock traindock-cli >&2

if [[ -n ${DISPLAY-}${WAYLAND_DISPLAY-} ]]; then
    $demo || exec build/bin/traindock
    start_demo
    demo_in_window
elif $demo; then
    start_demo
    demo_in_terminal
    if $keep; then keep_dashboard; fi
else
    echo "Built, but there is no display to open the window on. Try build/bin/traindock-cli --help, or --demo." >&2
    exit 1
fi
