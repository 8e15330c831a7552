# Starts Live's agent with a Python that is new enough.
#
# Usage: live-start.sh STATE_FOLDER MANIFEST
# If the image has none, the server's /usr and /lib are mounted below /traindock/server.

. ./quote-words.sh

start_with() {
    "$@" -ES -c 'import asyncio, sys; sys.exit(sys.version_info < (3, 6))' 2>/dev/null || return
    "$@" -ESB "${0%/*}/live/agent.py" "$state" "$manifest" "$(quote_words "$@") -ESB" &
    agent=$!
    trap 'kill -USR1 $agent; wait $agent; exit 143' TERM
    wait $agent
    exit
}

state=$1 manifest=$2 server=/traindock/server
for name in python3 python /usr/bin/python3; do
    python=$(command -v "$name") && start_with "$python"
done
for loader in "$server"/lib/*-linux-gnu/ld-linux*.so.? "$server"/usr/lib64/ld-linux*.so.?; do
    libraries=${loader%/*}:$server/usr${loader#"$server"}
    for python in "$server"/usr/bin/python3.?? "$server"/usr/bin/python3.? "$server"/usr/libexec/platform-python3.?; do
        start_with "$loader" --library-path "${libraries%/*}" "$python"
    done
done
echo "Traindock: Live needs Python 3.6 or newer, in the project's environment or on the server, and found none."
exit 127
