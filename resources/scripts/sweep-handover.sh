# Moves the folders that workers have just mounted to where they can rename them. See sweep-worker.sh.
#
# Usage: sweep-handover.sh SWEEP_FOLDER WORKER_NUMBER...
# A worker asks for that with a file. Only one of several desktops can remove it.

cd -- "$1" || exit
shift
wanted=.traindock-wanted
for number; do
    worker=workers/$number turns=0
    until rm "$worker/project/$wanted" || rm "$worker/outputs/$wanted"; do
        [ $((turns += 1)) -lt 200 ] || continue 2
        sleep 0.05
    done 2>/dev/null
    rm -rf "$worker/slot" "trials/.worker-$number" && mkdir "$worker/slot" || exit
    for folder in "$worker/project" "$worker/outputs"; do
        [ -d "$folder" ] || continue
        # The engine needs a folder at that path whenever it looks into the container or starts it.
        rm -rf "$folder.new" && cp -R "$folder" "$folder.new" && rm -f "$folder.new/$wanted" &&
            mv "$folder" "$worker/slot/" && mv "$folder.new" "$folder" || exit
    done
    mv -T "$worker/slot" "trials/.worker-$number" || exit
done
