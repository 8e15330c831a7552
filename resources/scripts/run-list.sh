# Prints the small files of all run folders, or of one, as names and contents that both end in NUL.
# Names that start with a colon are no files: `:now` is the server's time, and the others are facts
# about the file that follows the colon.
#
# Usage: run-list.sh RUN_ROOT [ID]

printf ':now\0%s\0' "$(date +%s)"
cd -- "$1" 2>/dev/null || exit 0
top=. depth=3
[ -z "$2" ] || top=./$2 depth=2

find_files() {
    find "$top" -maxdepth $depth \( -path './.*' -o -path './*/outputs' -o -path './*/project' -o \
        -path './*/overlay' \) -prune -o -type f "$@" 2>/dev/null
}

for marker in ./${2:-*}/launching; do
    [ -f "$marker" ] || continue
    read -r pid <"$marker"
    id=${marker%/*}
    if [ -z "$pid" ] || grep -qsF -- "${id#./}" "/proc/$pid/cmdline"; then state=alive; else state=dead; fi
    # A launch that has just succeeded removed its marker before it ended.
    [ ! -f "$marker" ] || printf ':%s\0%s\0' "$marker" $state
done

# One grep serves any number of runs.
find_files -size -1024k \( -name run.json -o -name note -o -path './*/state/gpus' -o \
    -path './*/state/began' -o -path './*/state/ended' \) -exec grep -saHZz '' {} +
find_files \( -name stop-requested -o -path './*/state/gpus' -o \
    -path './*/state/ended' -user "$(id -u)" \) -printf ':%p\0%Ts\0'
exit 0
