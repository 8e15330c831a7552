# Makes the folder for runs if need be, and fails unless it takes files.
#
# Usage: run-root.sh RUN_ROOT

{ [ -d "$1" ] || mkdir -p -- "$1"; } && probe=$(mktemp "$1/.probe.XXXXXX") || exit
if echo >"$probe"; then rm -f -- "$probe"; else rm -f -- "$probe"; exit 1; fi
