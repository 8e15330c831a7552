# Checks that this server reaches an address, and prints the interface that leads there. Nothing
# listens yet, so a refusal is the answer that proves the way open.
#
# Usage: try-route.sh ADDRESS PORT

PATH=$PATH:/usr/sbin:/sbin
route=$(ip -o route get "$1" 2>/dev/null)
case $route in local*) exit 1;; esac
# shellcheck disable=SC2016 # Another shell expands what is in single quotes.
if command -v bash >/dev/null; then
    said=$(LC_ALL=C timeout 4 bash -c ': </dev/tcp/$1/$2' bash "$1" "$2" 2>&1) ||
        case $said in *refused*) ;; *) exit 1;; esac
fi
printf '%s\n' "$route" | sed -n 's/.* dev \([^ ]*\).*/\1/p'
