# Receives files into the objects of a store of snapshots.
#
# Usage: snapshot-receive.sh STORE TOKEN CODEC
# stdin has lines, and after some of them the bytes that they announce:
#   batch SIZE                      A tar of objects. A line `keep` follows it.
#   file SIZE OBJECT OFFSET [PART]  One object from OFFSET on; PART has the bytes before that.
#   place MODE TIME                 That object was sent whole and unchanged.
#   end

. ./set-time.sh
. ./codec.sh

cd -- "$1" || exit
token=$2 batch=work/$2
receive() {
    mkdir "$batch" || exit
    trap 'rm -rf "$batch"' EXIT
    while read -r operation a b c d; do
        case $operation in
        batch)
            dd bs=256K iflag=fullblock,count_bytes count="$a" status=none |
                tar -xpB -b 512 -f - --no-same-owner --warning=no-timestamp -C "$batch" || exit
            ;;
        keep) find "$batch" -type f -exec mv -f -t objects {} + || exit ;;
        file)
            size=$a object=$b offset=$c part=parts/$b.$token
            [ -z "$d" ] || mv "parts/$d" "$part" || exit
            dd of="$part" bs=64K iflag=fullblock,count_bytes count=$((size - offset)) \
                oflag=seek_bytes seek="$offset" conv=sparse status=none || exit
            ;;
        place)
            truncate -s "$size" "$part" || exit
            if [ "$offset" != 0 ] && [ "$(sha256sum <"$part" | cut -c -32)" != "${object%%-*}" ]; then
                rm -f "$part"
                echo "What an earlier upload left of $object was damaged, and is removed now." >&2
                exit 1
            fi
            set_time "$b" "$part" && chmod "$a" "$part" && mv -f "$part" "objects/$object" || exit
            rm -f "parts/$object".*
            ;;
        end) exit 0 ;;
        esac
    done
    exit 1
}
unpack "$3" | receive
