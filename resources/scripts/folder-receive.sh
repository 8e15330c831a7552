# Lists a folder, and then receives files into it.
#
# Reads lines of an operation, the length of the bytes that follow it, and its arguments. One
# batch or part is put in place in the background while the next arrives. The replies are
# `retry ./PATH`, `refused ./PATH` and `undeleted ./PATH`, each ended by a null byte.
#
# A part needs no lock: its name stands for one version of a file, so two uploads write the same
# bytes to the same places, and each reads it back before it renames it. If the other was quicker
# with that, the file is in place all the same.
#
# Into another filesystem, mv would delete the old file and then copy. So if one is mounted below
# the destination, each file first goes beside its final name.

. ./set-time.sh
. ./folder-open.sh
. ./codec.sh

extract() { tar -xpB -b 512 -f - --no-same-owner --warning=no-timestamp "$@"; }
mounts=$(grep -cF " $(pwd -P | sed 's/ /\\040/g')/" /proc/self/mounts 2>/dev/null)
# shellcheck disable=SC2016 # Another shell expands what is in single quotes.
put='beside=${2%/*}/.traindock-$$.part
    if [ "${0:-0}" = 0 ]; then mv -fT "$1" "$2"
    else mv -fT "$1" "$beside" && mv -fT "$beside" "$2" || { rm -f "$beside"; false; }; fi'
place_batch() {
    cd "$1/tree" || return
    for move in ../move.*; do
        [ ! -e "$move" ] || { [ "${mounts:-0}" = 0 ] && xargs -0 mv -f -t <"$move" 2>/dev/null; } ||
            { merge; break; }
    done
    cd ../../../.. && rm -rf "$1"
}
merge() {
    find . -type d -printf '../../../../%p\0' | xargs -0 mkdir -p
    find . ! -type d -exec sh -c "put() { $put; }; "'for name; do
        put "$name" "../../../../$name" || printf "refused %s\0" "$name"; done' "$mounts" {} +
}
place_part() {
    part=$partial/$1 base=$2 mode=$4 time=$5; decode "$6"
    if [ "$base" = 0 ]; then sum=$(md5sum <"$part")
    else sum=$({ head -c "$base" "$name"; cat "$part"; } | md5sum); fi
    if [ "$sum" != "$3  -" ]; then
        printf 'retry %s\0' "$name"
    elif [ "$base" = 0 ]; then
        set_time "$time" "$part"; chmod "$mode" "$part"
        mkdir -p "${name%/*}" && sh -c "$put" "$mounts" "$part" "$name" ||
            [ "$(md5sum <"$name")" = "$sum" ] || printf 'refused %s\0' "$name"
    elif dd if="$part" of="$name" bs=1M oflag=seek_bytes,nofollow seek="$base" conv=notrunc \
            status=none; then
        set_time "$time" "$name"; chmod "$mode" "$name"
    else
        truncate -cs "$base" "$name"; printf 'retry %s\0' "$name"
    fi
    rm -f "$part" "${part%-*}"-*.part
}
clean_up() {
    wait; rm -rf "$stage"
    find $partial -mindepth 1 -maxdepth 1 -mtime +6 -exec rm -rf {} + 2>/dev/null
    rmdir $partial 2>/dev/null
}
# shellcheck disable=SC2016 # Another shell expands what is in single quotes.
receive() {
    read -r token || exit 0
    [ ! -L $partial ] && rm -rf $partial/"$token".* && mkdir -p $partial || exit 1
    stage=$partial/$token.$marker count=0
    trap clean_up EXIT; trap 'exit 1' HUP PIPE TERM
    mkdir -p "$stage" && chmod go-rwx "$stage" || [ -d "$stage" ] || exit 1
    while read -r operation size a b c d e f; do
        case $operation in
        batch)
            count=$((count + 1))
            mkdir "$stage/$count" && take "$size" | extract -C "$stage/$count" || exit 1;;
        keep) wait; place_batch "$stage/$count" &;;
        bytes)
            (umask 077; exec dd of="$partial/$a" bs=256K iflag=fullblock,count_bytes count="$size" \
                oflag=seek_bytes,nofollow seek="$b" conv=notrunc status=none) ||
                { rm -f "$partial/$a"; exit 1; };;
        place) wait; place_part "$a" "$b" "$c" "$d" "$e" "$f" &;;
        drop) rm -f "$partial/$a";;
        mode) wait; take "$size" | xargs -0 chmod "$a";;
        delete)
            wait; take "$size" | xargs -0 sh -c 'rm -rf "$@" || for name; do
                [ ! -e "$name" ] || printf "undeleted %s\0" "$name"; done' sh;;
        stamp) wait; take "$size" | extract --delay-directory-restore;;
        end) exit 0;;
        esac
    done
    exit 1
}
codec=$(print_codec)
printf %s "$codec"; mark
unpack "$codec" | receive
