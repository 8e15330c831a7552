# Prints the records of tasks, as names and contents that both end in NUL. Names that start with a
# colon are no files. `:live PATH` is a task's process or job, and `:gpus PATH` the cards that it has
# taken. `:queue` is squeue's latest answer, and `:names` lists all tasks.
#
# Usage: task-list.sh PROCESS_FOLDER JOB_FOLDER all|recent PATTERN...
# `recent` leaves out the records of those that have not changed for minutes.
. ./task-state.sh

exec 2>/dev/null
settle_tasks "$1" "$2"
processes=$1 jobs=$2 age=-99999999
[ "$3" = all ] || age=-3
shift 3
[ -z "$jobs" ] || printf ':queue\0%s\0' "$(cat "$jobs/.queue")"
for folder in "$processes" "$jobs"; do
    [ -n "$folder" ] || continue
    cd -- "$folder" || continue
    for pattern; do
        # shellcheck disable=SC2086 # This is a pattern.
        for live in $pattern.live; do
            [ -e "$live" ] || continue
            task=${live%.live}
            printf ':live %s\0%s\0' "$task" "$(tail -n 1 "$live")"
            state=$(sed -n 's/^state //p' "$task.task")
            [ -z "$state" ] || printf ':gpus %s\0%s\0' "$task" "$(head -c 4096 "$state/gpus")"
            grep -saHZz '' "./$task.task"
        done
        find . -maxdepth 1 -name "$pattern.task" -mmin $age -exec grep -saHZz '' {} +
        [ $age != -3 ] || printf ':names\0%s\0' "$(find . -maxdepth 1 -name "$pattern.task" -printf '%f\n')"
    done
done
exit 0
