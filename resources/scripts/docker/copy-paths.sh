# Copies paths out of a container, into STAGE/files.
#
# Usage: copy-paths.sh CONTAINER STAGE PATH...
#
# tar runs as the account, in a new folder that the container never saw. Links go before the next
# path is unpacked, so none can be followed. Prints a 1 for each that has arrived, else a 0.

container=$1 stage=$2; shift 2
for path; do
    copy=$stage/files$path
    mkdir -p -- "${copy%/*}" && rm -f -- "$stage/failed" &&
        { run docker cp "$container:$path" - || : >"$stage/failed"; } |
        tar -xf - --no-same-owner --no-same-permissions -C "${copy%/*}" &&
        [ ! -e "$stage/failed" ]
    status=$?
    [ -L "$copy" ] || chmod -R u+rwX,ug-s -- "$copy"
    if [ $status = 0 ] && find "$copy" ! -type d ! -type f -exec rm -f -- {} +; then
        printf 1
    else
        rm -rf -- "$copy" || exit
        printf 0
    fi
done
