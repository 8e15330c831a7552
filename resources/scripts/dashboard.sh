# Serves a dashboard in a container of its own, until nobody needs it any more.
#
# Usage: dashboard.sh find KIND
#        dashboard.sh serve KIND MOUNTS_FOLDER PORT LINGER_SECONDS asked|unasked [RELAY_PYTHON_CODE]
# It exits with 127 if the image lacks the program, and with 75 if the run left nothing to show.
# `asked` means that someone wants it although the run has ended.

kind=$2 logs=$3/outputs port=$4 linger=$5 occasion=$6 relay=$7
# The container cannot ask the engine about the training. It has the training's /proc/PID/stat
# mounted, which fails to read once that process is gone, and the file with the run's ending.
training=$3/training ended=$3/ended

python=$(command -v python3 || command -v python)
action=$1
if [ "$kind" = mindinsight ]; then
    command -v mindinsight >/dev/null && [ -n "$python" ] || exit 127
elif command -v tensorboard >/dev/null; then
    set -- tensorboard
elif python3 -c 'import tensorboard' 2>/dev/null; then
    set -- python3 -m tensorboard.main
elif python -c 'import tensorboard' 2>/dev/null; then
    set -- python -m tensorboard.main
else
    exit 127
fi
[ "$action" = serve ] || exit 0

# A trial's folder is replaced at its end, so it is reached by its path and not mounted by itself.
# TRAINDOCK_LINKS has a line `PATH NAME` for each.
if [ -n "${TRAINDOCK_LINKS-}" ]; then
    mkdir /tmp/runs || exit
    for folder in "$logs"/*; do [ ! -e "$folder" ] || ln -s "$folder" /tmp/runs/; done
    logs=/tmp/runs
    printf '%s\n' "$TRAINDOCK_LINKS" | while read -r folder name; do ln -s "$folder" "$logs/$name"; done
fi

is_training() {
    cat "$training" >/dev/null 2>&1
}

# A run that went well has nothing to show if it wrote no file and nobody has looked in. One that
# failed has nothing if it wrote no curves, or lasted less than a minute.
is_useless() {
    { read -r _ code began finished _ <"$ended"; } 2>/dev/null
    case ${code:-137} in
    0 | 143)
        [ -z "$(find "$logs" -type f | head -n 1)" ] &&
            [ "$(grep '^Tcp: [0-9]' /proc/net/snmp | cut -d ' ' -f 7)" = 0 ]
        ;;
    *)
        [ -z "$(find "$logs" -name '*tfevents*' -o -name '*.summary.*' | head -n 1)" ] ||
            [ $((${finished:-60} - ${began:-0})) -lt 60 ]
        ;;
    esac
}

bytes_sent() {
    cat /sys/class/net/eth0/statistics/tx_bytes
}

trap 'exit 75' USR1
trap 'exit 143' TERM
{
    while is_training; do sleep 2; done
    if [ "$occasion" = unasked ] && is_useless; then kill -USR1 $$; fi
    until sent=$(bytes_sent); sleep "$linger"; [ "$sent" = "$(bytes_sent)" ]; do :; done
    kill $$
} &

if [ "$kind" = mindinsight ]; then
    # No option moves MindInsight off the loopback, and its starter leaves it behind as a daemon.
    {
        mindinsight start --port 8080 --workspace /tmp/mindinsight --summary-base-dir "$logs" &&
            "$python" -c "$relay" "$port" 8080
        tail -qn 10 /tmp/mindinsight/log/gunicorn/error*.log 2>/dev/null
        exit 1
    } &
else
    "$@" --logdir "$logs" --host 0.0.0.0 --port "$port" &
fi
wait $!
