# Deletes the folder of a run or a sweep, and frees its name.
#
# Usage: run-delete.sh RUN_FOLDER

# A container's label, which is anyone's to write, may have named this folder. So it has to prove
# that it is a run's.
[ -e "$1/run.json" ] || [ -e "$1/sweep.json" ] || [ -e "$1/state/ended" ] || [ -e "$1/launching" ] || exit 0
chmod -R u+rwX -- "$1" 2>/dev/null
# The record goes last, so that a run whose outputs cannot be deleted is still listed.
rm -rf -- "$1/outputs" "$1/project" "$1/overlay" "$1/trials" "$1/workers" && rm -rf -- "$1" || exit
find "${1%/*}/" -maxdepth 1 -name '.name-*' -exec grep -slZxF -- "${1##*/}" {} + | xargs -0 rm -f --
