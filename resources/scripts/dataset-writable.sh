# Keeps the folder of a dataset that runs may write into. FOLDER.sent lists what was uploaded to it.
#
# Usage: dataset-writable.sh FOLDER ACTION
#   open       Prints that list.
#   gather     Does the same, after taking in what runs have written into earlier forks. No run may
#              be using the dataset.
#   fork       Leaves the folder to the runs that have it mounted, and puts a twin in its place.
#   remove     Removes the files and empty folders that stdin names.
#   set-aside  Moves what stdin names into a new folder, and prints that folder's path.
#   record     Replaces the list with stdin.

# shellcheck disable=SC2016 # Other shells expand what is in single quotes.

. ./unchanged-files.sh

folder=$1

# A read-only version may have been made of hard links to these files, and a run would change it.
stop_sharing() {
    [ -e "$folder.linked" ] || return 0
    find "$folder" -type f -links +1 -exec sh -c 'for file; do
        cp -p --reflink=auto -- "$file" "$0" && mv -f -- "$0" "$file" || exit
    done' "$folder.copy" {} + && rm "$folder.linked"
}

# gather FORK
# A file that the folder has in another version by now stays, under a name that says so.
gather() (
    cd "$1/files" && remove_unchanged ../list || exit
    find . ! -type d -exec sh -c 'for file; do
        if [ "$file" -ef "$0/$file" ]; then rm "$file"
        elif [ ! -e "$0/$file" ]; then mkdir -p "$0/${file%/*}" && mv "$file" "$0/$file"
        fi
    done' "$folder" {} +
    find . -mindepth 1 -type d -empty -delete
    cd .. && { rmdir files 2>/dev/null || mv files "$folder.replaced-${1##*-}"; } && rm -r "$1"
)

case $2 in
open | gather)
    for fork in "$folder".fork-*; do
        # A launch may have been killed between the two renames.
        [ -d "$folder" ] || [ ! -d "$fork/twin" ] || mv "$fork/twin" "$folder" || exit
        [ "$2" = open ] || [ ! -d "$fork/files" ] || gather "$fork"
    done
    mkdir -p -- "$folder" && stop_sharing || exit
    [ ! -f "$folder.sent" ] || cat "$folder.sent"
    ;;
fork)
    fork=$(mktemp -d "$folder.fork-XXXXXX") && (cd "$folder" && list_files) >"$fork/list" &&
        cp -al "$folder" "$fork/twin" && mv "$folder" "$fork/files" && mv "$fork/twin" "$folder"
    ;;
remove)
    cd "$folder" && xargs -0 sh -c 'find "$@" -maxdepth 0 \( ! -type d -o -empty \) -delete' sh
    ;;
set-aside)
    aside=$(mktemp -d "$folder.replaced-XXXXXX") && cd "$folder" && xargs -0 sh -c 'for file; do
        mkdir -p "$0/${file%/*}" && mv "$file" "$0/$file" || exit
    done' "$aside" && echo "$aside"
    ;;
record) cat >"$folder.copy" && mv "$folder.copy" "$folder.sent" ;;
esac
