# Tries --gpus on an empty image, and prints what Docker says. Docker looks for its GPU driver
# before it looks for the command, which is not there.
#
# Usage: try-gpus-flag.sh TOKEN
# The token keeps the image apart from that of any other launch.

image=$(head -c 1024 /dev/zero |
    feed docker import --change "LABEL traindock.probe=$1" -) || exit
run docker run --rm --network none --gpus all "$image" /nothing 2>&1
run docker rmi "$image" >/dev/null
exit 0
