# Lists a folder, and then sends the files that are asked for on stdin.
#
# Each request gets three frames: the bytes, the checksums from a reading of their own, and a
# listing of the files as they are after that. Nothing is written on the host.

. ./folder-open.sh

# When a trial of a sweep ends, its files move to a new folder of the same name, and the next trial
# writes into the old one. What was read across that moment gets wrong checksums, so it is sent again.
folder=$PWD
# shellcheck disable=SC3013 # dash, bash and BusyBox all have -ef.
has_moved() { [ -d "$folder" ] && ! [ . -ef "$folder" ] && cd -- "$folder" || return; }

names() { printf %b "$names"; }
# shellcheck disable=SC1003,SC2016 # tr gets a backslash, and another shell expands $format.
while read -r operation size offset length; do
    names=$(take "$size")
    has_moved
    case $operation in
    batch) sums=$(
        names | tar -c -b 64 -f - --format=gnu --no-unquote --no-recursion --hard-dereference \
            --null -T - >&3 &
        names | xargs -0 md5sum | tr -d '\\' | cut -c -32; wait);;
    range | log) decode "$names"; sums=$(
        dd if="$name" bs=256K iflag=fullblock,skip_bytes,count_bytes,nofollow skip="$offset" \
            count=$((length - offset)) status=none >&3 &
        if [ ! -r "$name" ]; then :
        elif [ "$operation" = range ]; then md5sum <"$name"
        else dd if="$name" bs=256K iflag=fullblock,count_bytes count="$length" status=none | md5sum
        fi | cut -c -32; wait);;
    esac
    ! has_moved || sums=moved
    mark; printf %s "$sums"; mark
    names | xargs -0 sh -c 'find "$@" -maxdepth 0 -printf "$format"' sh; mark
done
