# Removes from a store of snapshots what nothing needs any more.
#
# Each run's file `snapshots` has a line `code ID` or `tree ID` for each that it uses. A tree stays
# while a run that has not ended uses it, or while it is the newest of its folder. The manifest and
# the contents of a run's code stay for as long as the run does. A sweep also has lines `kept ID`, for
# the trees of its code, which stay so that trials can be added.

. ./unchanged-files.sh

# Of a working folder that is a copy, only what the run has made or changed is kept.
prune_working_folder() (
    cd "$1/project" && [ ! -L ../project ] || exit
    remove_unchanged ../snapshot-files
    rm -f ../snapshot-files
)

# tidy_sweep FOLDER
# Sets `ending` unless a trial waits or runs.
tidy_sweep() {
    [ -n "$(find "$1/trials/.waiting" "$1/trials/.running" -type f -print -quit)" ] || ending=all
    for copied in "$1"/trials/*/snapshot-files; do
        trial=${copied%/*} ended=''
        [ -L "$trial" ] || [ ! -f "$trial/state/ended" ] || read -r ended <"$trial/state/ended"
        [ -z "$ended" ] || [ -n "$(find "$1/trials/.running" -name "*.${trial##*/}")" ] ||
            prune_working_folder "$trial"
    done
}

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
        # A run that the server's restart took out of the queue goes on later.
        [ ! -f "$run/state/ticket" ] || [ -f "$run/stop-requested" ] || ending=''
        [ ! -f "$run/sweep.json" ] || tidy_sweep "$run"
        while read -r kind id; do
            used="$used$id "
            [ -n "$ending" ] && [ "$kind" != kept ] || live="$live$id "
            [ "$kind" != code ] || code="$code$id "
        done <"$list"
        [ -z "$ending" ] || [ ! -f "$run/snapshot-files" ] || [ -f "$run/sweep.json" ] || prune_working_folder "$run"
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
