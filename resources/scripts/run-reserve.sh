# Makes the folder of a run or sweep, and reserves its name. It stays while the launch goes on, which
# is how others tell a launch that is under way from one that was killed.
#
# Usage: run-reserve.sh RUN_ROOT ID NAME_KEY TAR_SIZE
# stdin has a tar of the folder's files, and it prints `reserved` or `taken`. Later lines are
# `stopped?`, which it answers with `yes` or `no`, and `started`.

cd -- "$1" && mkdir -- "$2" || exit
id=$2 claim=''
undo() {
    rm -rf -- "$id" ${claim:+"$claim"}
    exit "$1"
}
printf '%s\n' $$ "$(uname -n)" >"$id/launching" || undo 1

# A name belongs to the run whose ID is in the file .name-KEY.N, which only one launch can create.
# A file that outlived its run is not removed, as two launches could both do that. The next N is used.
number=1
until (set -C && exec 3>".name-$3.$number") 2>/dev/null; do
    if ! holder=$(cat ".name-$3.$number" 2>/dev/null); then
        [ $((tries += 1)) -lt 5 ] || { echo "Cannot create .name-$3.$number" >&2 && undo 1; }
    elif [ -d "$holder" ] || { [ -z "$holder" ] && [ -n "$(find ".name-$3.$number" -mmin -5)" ]; }; then
        echo taken
        undo 0
    else
        number=$((number + 1))
    fi
done
claim=.name-$3.$number
echo "$id" >"$claim" || undo 1
head -c "$4" | tar -xmf - --no-same-owner --no-same-permissions -C "$id" || undo 1
[ -s "$id/run.json" ] || [ -s "$id/sweep.json" ] || undo 1
# The caller does not wait for this script to read its last line.
trap '' TERM
echo reserved

while read -r word; do
    case $word in
    started) exec rm -f -- "$id/launching" ;;
    *) if [ -e "$id/stop-requested" ]; then echo yes; else echo no; fi ;;
    esac
done
