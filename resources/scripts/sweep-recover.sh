# Clears up after a worker that ended in the middle of a trial. A trial whose command had not begun
# goes back to the front of the queue.
#
# Usage: sweep-recover.sh SWEEP_FOLDER WORKER_NUMBER TRIAL EXIT_CODE FINISHED [CAUSE]

cd -- "$1/trials" && [ ! -L "$3" ] && [ ! -L "$3/state" ] || exit
entry=.running/$2.$3
# Another desktop may have started the worker again since this one has looked.
[ -n "$(find "$entry" ! -newerct "@$(($5 + 1))")" ] || exit 0
began='' ending=''
[ ! -f "$3/state/began" ] || read -r began <"$3/state/began"
[ ! -f "$3/state/ended" ] || read -r ending <"$3/state/ended"
for folder in "$3/project" "$3/outputs"; do
    if [ -L "$folder" ] || [ -L "$folder.done" ]; then continue; fi
    if [ -d "$folder.done" ]; then
        mkdir -p "$folder" && cp -RPl "$folder.done/." "$folder" && rm -rf "$folder.done"
    elif [ -z "$began$ending" ] && [ -d "$folder" ]; then
        rm -rf "$folder" && mkdir "$folder"
    fi
done
if [ -z "$began$ending" ]; then
    rm -f "$3/state/gpus"
    exec mv "$entry" ".waiting/0000000.$3"
fi
[ -n "$ending" ] || { rm -f "$3/state/ended" && echo "1 $4 $began $5 ${6-}" >"$3/state/ended"; }
rm -f "$entry"
