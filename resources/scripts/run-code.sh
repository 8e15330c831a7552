# Fills a run's working folder with copies of trees, where the runtime cannot lay it over them. The
# file `snapshot-files` lists the copies, so that what the run writes can be told from them.
#
# Usage: run-code.sh RUN_FOLDER TREE...
# A file of a later tree replaces that of an earlier one.

. ./unchanged-files.sh

cd -- "$1/project" || exit
shift
for tree; do
    cp -RP --preserve=mode,timestamps --reflink=auto --remove-destination -- "$tree/." . || exit
done
list_files >../snapshot-files
