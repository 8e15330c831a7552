# Measures what Traindock keeps in the folder for runs. Sizes are in KiB.
#
# Usage: storage-survey.sh RUN_ROOT STORE
# Prints these lines:
#   disk TOTAL FREE
#   store SIZE            the snapshots, with the read-only datasets
#   data SIZE ID NAME     the newest version of a read-only dataset, a model or a download
#   writable SIZE NAME    a folder in .datasets
#   run SIZE PATH

cd -- "$1" 2>/dev/null || { cd && only_disk=1; }
df -Pk . | awk 'NR == 2 { print "disk", $2, $4 }'
[ -z "$only_disk" ] || exit 0

# measure WORD FOLDER [PREFIX]
measure() (
    cd -- "$2" 2>/dev/null || exit 0
    find . -mindepth 1 -maxdepth 1 -type d ! -name '.*' -user "$(id -u)" -exec du -sk {} + 2>/dev/null |
        awk -v word="$1" -v prefix="$3" '{ sub(/\t\.\//, " " prefix); print word, $0 }'
)

du -sk -- "$2" 2>/dev/null | awk '{ print "store", $1 }'
for latest in "$2"/latest/data-* "$2"/latest/model-*; do
    [ -f "$latest" ] || continue
    read -r id <"$latest"
    [ -f "$2/manifests/$id" ] || continue
    awk -v rest="$id ${latest##*/}" '$1 == "f" && !seen[$4]++ { sum += $3 }
        END { printf "data %.0f %s\n", sum / 1024, rest }' "$2/manifests/$id"
done
measure writable .datasets
measure run .
for trials in */trials; do measure run "$trials" "$trials/"; done
