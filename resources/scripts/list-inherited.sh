# Notes the files that a Live has been given at its start.
#
# Usage: list-inherited.sh OUTPUTS_FOLDER STATE_FOLDER

. ./unchanged-files.sh

cd -- "$1" && list_files >"$2/inherited-files"
