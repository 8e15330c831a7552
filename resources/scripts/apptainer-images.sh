# Keeps the images for Apptainer. docs/slurm.md describes the folder.
#
# Usage: apptainer-images.sh FOLDER find FILE          prints an image's record, if all its parts are there
#        apptainer-images.sh FOLDER list               prints the free space, the files and the records
#        apptainer-images.sh FOLDER receive FILE OFFSET SIZE PART
#        apptainer-images.sh FOLDER note               takes a tar of records
umask 077
mkdir -p -- "$1" && cd -- "$1" || exit
case $2 in
find)
    [ -f "$3" ] || exit 0
    # Scratch disks lose files that were not read for a while.
    # shellcheck disable=SC2013 # These names have no spaces.
    for part in $(grep -o '[0-9a-f-]*\.sqfs' "$3"); do [ -s "$part" ] || exit 0; done
    cat -- "$3"
    ;;
list)
    df -Pk . | sed '1d; s/^/disk /'
    find . -maxdepth 1 -name '*.part' -mtime +6 -delete
    find . -maxdepth 1 -type f -printf 'file %f %s\n'
    find . -maxdepth 1 -type f -name '*.json' -printf '%T@ %f\n' | sort -rn | while read -r _ record; do
        echo "image $(tr -d '\n' <"$record")"
    done
    ;;
receive)
    # After a lost link, the earlier dd may still be writing. It writes the same bytes to the same place.
    dd of="$3" bs=1M seek="$4" oflag=seek_bytes conv=notrunc status=none || exit
    if [ "$(stat -c %s -- "$3")" = "$5" ]; then mv -- "$3" "$6"; else [ -s "$6" ]; fi
    ;;
note)
    new=$(mktemp -d .new.XXXXXX) || exit
    tar -xmf - --no-same-owner -C "$new" && mv -- "$new"/*.sh . && mv -- "$new"/* .
    status=$?
    rm -rf -- "$new"
    exit $status
    ;;
esac
