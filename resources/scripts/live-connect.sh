# Waits until a Live's agent listens, and joins stdin and stdout to it. It runs inside that Live.
#
# Usage: live-connect.sh STATE_FOLDER
until [ -f "$1/live-connect" ]; do
    [ -d "$1" ] && ! grep -qs '[0-9]' "$1/ended" || exit 1
    sleep 0.05 2>/dev/null || sleep 1
done
exec sh "$1/live-connect"
