# Opens a store of snapshots, and serves requests until stdin ends. docs/code.md describes the store.
#
# Usage: snapshot-store.sh STORE
# A request is a line with the sizes of two payloads and its words, followed by the payloads as gzip.
# The greeting and each answer are lines that end with a NUL.

. ./codec.sh
. ./snapshot-tidy.sh

take() { dd bs=256K iflag=fullblock,count_bytes count="$1" status=none; }
extract() { tar -xzpf - --no-same-owner --warning=no-timestamp "$@"; }

# is_whole TREE COUNT
# Scratch disks are often cleared of old files.
is_whole() {
    [ -d "$1" ] && [ "$(find "$1" -mindepth 1 -printf x | wc -c)" -eq "$2" ]
}

# make_tree WORK ID COUNT BASE
# The tree is made aside, from hard links, and gets its name in one step once it is whole.
make_tree() {
    ! is_whole "trees/$2" "$3" || [ ! -f "manifests/$2" ] || return 0
    extract -C "$1" <"$1/first" || return
    [ ! -d "$1/objects" ] || mv -f -t objects "$1"/objects/* || return
    if [ "$4" = none ]; then
        mkdir "$1/tree"
    else
        [ -f "manifests/$4" ] && { mv "spares/$4" "$1/tree" 2>/dev/null || cp -al "trees/$4" "$1/tree"; } &&
            (cd "$1/tree" && xargs -0r rm -rf <../old-paths) &&
            awk 'FILENAME == ARGV[1] { old[$0]; next } !($0 in old)' "$1/old-lines" "manifests/$4" >>"$1/new-lines"
    fi || return
    extract <"$1/second" && is_whole "$1/tree" "$3" && mv -f "$1/new-lines" "manifests/$2" || return
    # Another launch may have made the same tree meanwhile, or a damaged one may be in the way.
    mv -T "$1/tree" "trees/$2" 2>/dev/null || is_whole "trees/$2" "$3" ||
        { mv "trees/$2" "$1/damaged" && mv -T "$1/tree" "trees/$2"; }
}

# Linking a big tree would be most of the next launch's time, so the newest code gets a spare one.
make_spares() {
    for id in $newest; do
        case $code in *" $id "*) ;; *) continue ;; esac
        [ -d "spares/$id" ] || { cp -al "trees/$id" work/spare && mv work/spare "spares/$id"; } || return
    done
}

if [ ! -d "$1/latest" ]; then
    mkdir -p -- "$1/trees" && (cd -- "$1" && umask 077 && mkdir -p objects manifests parts spares work latest) || exit
fi
cd -- "$1" || exit
# All launches share this lock, and tidying needs it alone.
exec 9>>lock
flock -s 9 2>/dev/null
print_codec
stat -f -c '%b %a %S
%T '"$(uname -r)" .
printf '\0'

# The caller goes away in many ways, and each of them ends stdin.
trap '' HUP PIPE TERM
made=''
while read -r first second operation token id count key base; do
    case $operation in
    look)
        take "$first" | gzip -d | (cd objects && xargs -r stat -c '%n %s' 2>/dev/null)
        find parts -type f -printf '%f %s\n'
        ;;
    link) take "$first" | { extract -C .. 2>/dev/null || cat >/dev/null; } ;;
    make)
        mkdir "work/$token" && take "$first" >"work/$token/first" && take "$second" >"work/$token/second" || exit
        if complaints=$(make_tree "work/$token" "$id" "$count" "$base" 2>&1); then
            echo "$id" >"latest/$key"
            made=1
        else
            printf 'failed\n%s\n' "$complaints" | head -n 10
        fi
        printf '\0'
        rm -rf "work/$token"
        continue
        ;;
    esac
    printf '\0'
done

# The pause leaves the processor to the run that is starting.
exec 9>&-
[ -z "$made" ] || (sleep 2 && tidy_store && make_spares) </dev/null >/dev/null 2>&1 &
