# Tidies a store of snapshots, if there is one.
#
# Usage: snapshot-tidy-now.sh STORE

. ./snapshot-tidy.sh

cd -- "$1" 2>/dev/null && [ -d latest ] || exit 0
tidy_store
