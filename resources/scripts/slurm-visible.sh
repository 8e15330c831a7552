# Finds out whether the cluster's nodes see the folder for runs, and prints `seen`, `unseen` or
# `unsure`. A disk of the login node's own takes one short job to tell, and the answer is kept.
#
# Usage: slurm-visible.sh RUN_ROOT MARK_FILE SRUN_OPTION...
. ./network-disk.sh

mark=$2
if [ -e "$mark" ] || is_on_network_disk "$1"; then
    echo seen
    exit
fi
shift 2
mkdir -p -- "${mark%/*}" && trial=$(mktemp "$mark.XXXXXX") || exit
# shellcheck disable=SC2016 # The node's shell expands it.
said=$(cd / && timeout 40 srun --immediate=15 --time=1 --nodes=1 --job-name=traindock-check "$@" \
    sh -c 'if [ -e "$0" ]; then echo seen; else echo unseen; fi' "$trial" 2>/dev/null </dev/null | tail -n 1)
if [ "$said" = seen ]; then mv -- "$trial" "$mark"; else rm -f -- "$trial"; fi
echo "${said:-unsure}"
