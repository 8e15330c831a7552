# Removes from a store of snapshots what nothing needs any more.
#
# Each run's file `snapshots` has a line `code ID` or `tree ID` for each that it uses. A tree stays
# while a run that has not ended uses it, or while it is the newest of its folder. The manifest and
# the contents of a run's code stay for as long as the run does.

. ./unchanged-files.sh

# Of a working folder that is a copy, only what the run has made or changed is kept.
prune_working_folder() (
    cd "$1/project" && [ ! -L ../project ] || exit
    remove_unchanged ../snapshot-files
    rm -f ../snapshot-files
)

# It works in the store's folder, and keeps the lock. It sets `newest` and `code` to lists of IDs, and
# fails if a launch is under way.
tidy_store() {
    exec 9>>lock
    flock -n 9 || return
    newest=" $(cat latest/* | tr '\n' ' ')"
    live=$newest code=' ' used=' ' swept=''
    for list in ../*/snapshots; do
        [ -O "$list" ] || continue
        run=${list%/*} ending=''
        [ ! -f "$run/state/ended" ] || read -r ending <"$run/state/ended"
        while read -r kind id; do
            used="$used$id "
            [ -n "$ending" ] || live="$live$id "
            [ "$kind" != code ] || code="$code$id "
        done <"$list"
        [ -z "$ending" ] || [ ! -f "$run/snapshot-files" ] || prune_working_folder "$run"
    done

    # A container that has ended can be looked into only while the sources of its mounts exist.
    rm -rf work/*
    find trees -mindepth 1 -maxdepth 1 ! -empty -printf '%f\n' | while read -r id; do
        case $live in *" $id "*) ;; *) mv "trees/$id" work && mkdir "trees/$id" ;; esac
    done
    for spare in spares/*; do
        case $newest in *" ${spare#*/} "*) ;; *) rm -rf -- "$spare" ;; esac
    done
    for manifest in manifests/*; do
        id=${manifest#*/}
        case $live$code in *" $id "*) ;; *) rm -- "$manifest" && swept=1 ;; esac
    done
    for tree in trees/*; do
        case $live$used in *" ${tree#*/} "*) ;; *) rmdir -- "$tree" ;; esac
    done
    rm -rf work/*
    find parts -type f -mtime +6 -delete
    [ -n "$swept" ] || return 0
    # An object with a single name is in no tree. If the list is not whole, nothing is removed.
    find manifests -type f -exec awk '$1 == "f" && !seen[$4]++ { print $4 }' {} + >work/needed &&
        find objects -type f -links 1 -printf '%f\n' |
        awk 'FILENAME == ARGV[1] { needed[$0]; next } !($0 in needed) { print "objects/" $0 }' work/needed - |
            xargs -r rm -f
    rm -f work/needed
}
