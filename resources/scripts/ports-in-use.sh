# Prints the host's TCP ports that are in use, in hex, each after the word `listens` or `uses`.

sed -n -e 's/^ *[0-9]*: [0-9A-F]*:\([0-9A-F]*\) [^ ]* 0A .*/listens \1/p' \
    -e 's/^ *[0-9]*: [0-9A-F]*:\([0-9A-F]*\) .*/uses \1/p' /proc/net/tcp /proc/net/tcp6 2>/dev/null
