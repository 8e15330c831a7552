# Prints a line whenever a task is made, starts, ends or is removed, or Slurm has news of one.
#
# Usage: task-watch.sh PROCESS_FOLDER JOB_FOLDER
. ./task-state.sh

exec 2>/dev/null
pause=1
[ -z "$2" ] || pause=2
while :; do
    settle_tasks "$1" "$2"
    # A network disk tells of a change at once only to someone who opens the file.
    now=$({
        stat -c %y "$1"
        [ -z "$2" ] || {
            ls "$2" && sed 1d "$2/.queue"
            for live in "$2"/*.live; do cat "${live%.live}.task"; done
        }
    } | cksum)
    [ "$now" = "${before-}" ] || echo || exit
    before=$now
    sleep $pause
done
