# Prints the number of each mount, from 0, that Docker refuses. It creates containers of an empty
# image, and starts none.
#
# Usage: try-mounts.sh TOKEN MOUNT_OPTION...
# The token keeps the image apart from that of any other launch.

image=$(head -c 1024 /dev/zero |
    feed docker import --change "LABEL traindock.probe=$1" -) || exit
shift
index=0
for mount; do
    if said=$(run docker create --mount "$mount" "$image" /nothing 2>&1); then
        run docker rm "${said##*[!0-9a-f]}" >/dev/null
    else
        case $said in *'invalid mount config'*) echo "$index" ;; esac
    fi
    index=$((index + 1))
done
run docker rmi "$image" >/dev/null
exit 0
