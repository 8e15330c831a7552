# Tells the files that a run has written into a folder from those that it found there.

# Lists the files of the current folder. Names with a line end are left out, as the tools below could
# mistake them for others.
list_files() {
    find . -name '*
*' -prune -o ! -type d -printf '%s %T@ %P\n'
}

# remove_unchanged LIST
remove_unchanged() {
    list_files | awk 'FILENAME == ARGV[1] { listed[$0]; next } $0 in listed' "$1" - |
        cut -d ' ' -f 3- | xargs -r -d '\n' rm -f --
    find . -mindepth 1 -type d -empty -delete
}
