# Makes a task's files. Stdin has the number of lines of its record, those lines, and its script.
#
# Usage: task-create.sh FOLDER NAME
# It exits with 3 if the name is taken.
umask 077
mkdir -p -- "$1" && cd -- "$1" && new=$(mktemp .new.XXXXXX) || exit
trap 'rm -f "$new" "$new.sh"' EXIT
read -r count
while [ $((count -= 1)) -ge 0 ]; do
    IFS= read -r line && printf '%s\n' "$line" || exit
done >"$new"
echo "created $(date +%s)" >>"$new" && cat >"$new.sh" || exit
ln -- "$new" "$2.task" || { [ -e "$2.task" ] && exit 3; } || exit 1
mv -- "$new.sh" "$2.sh" && : >"$2.out"
