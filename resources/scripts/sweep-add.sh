# Adds trials to a sweep. Stdin has a tar of their folders, and of their entries in .waiting.
#
# Usage: sweep-add.sh SWEEP_FOLDER STORE
# It exits with 3 if a dataset or model that the sweep had is no longer in the store.

cd -- "$1" || exit
if [ -f snapshots ]; then
    # Tidying takes the same lock, and keeps the trees once a trial waits.
    exec 9>>"$2/lock" && flock -s 9
    while read -r _ id; do
        [ -e "$2/manifests/$id" ] || [ -n "$(find "$2/trees/$id" -mindepth 1 -print -quit)" ] || exit 3
    done <snapshots
fi
new=$(mktemp -d .new.XXXXXX) || exit
trap 'rm -rf "$new"' EXIT
tar -xmf - --no-same-owner --no-same-permissions -C "$new" || exit
[ ! -L trials/.waiting ] && mv "$new"/trials/* trials && mv "$new"/trials/.waiting/* trials/.waiting
