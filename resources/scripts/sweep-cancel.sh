# Takes trials out of the queue, unless a worker has been quicker. Stdin has their entries in .waiting.
#
# Usage: sweep-cancel.sh SWEEP_FOLDER

cd -- "$1/trials" && [ ! -L .waiting ] || exit
now=$(date +%s)
# The trials can write here, and so could put links in the place of these files.
set -C
while read -r entry; do
    trial=${entry#*.}
    if [ -L "$trial" ] || [ -L "$trial/state" ] || ! rm -- ".waiting/$entry" 2>/dev/null; then continue; fi
    rm -f -- "$trial/stop-requested" "$trial/state/ended"
    echo >"$trial/stop-requested" && echo "1 143 0 $now" >"$trial/state/ended" || exit
done
