# Lists the files that each trial's working folder is filled with, as run-code.sh does for one run.
#
# Usage: sweep-code.sh SWEEP_FOLDER TREE...
# BusyBox copies only the whole seconds of a time, so each file is listed in that form too.

. ./unchanged-files.sh

list=$1/snapshot-files
shift
for tree; do (cd -- "$tree" && list_files) || exit; done | sed -E 'h; s/\.[0-9]+ /.0000000000 /p; g' >"$list"
