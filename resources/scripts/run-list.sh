# Prints the small files of run folders, as names and contents that both end in NUL. Names that start
# with a colon are no files. `:PATH` is a fact about that file, and the others are these:
#   :now         the server's time
#   :restarted   when the server, the container that it is, or its engine was last started
#   :stamp       the time to give as SINCE at the next call, by the disk's clock
#   :queue       a line for each entry of the sweeps' queues, and for each worker without its folders
#   :queue-sum   the checksum of that; if it is QUEUE_SUM, :queue is left out
#   :folders     all folders, if there may be others than at SINCE
#   :read        the folders whose files follow
#
# Usage: run-list.sh RUN_ROOT runs|all|FOLDER [SINCE [QUEUE_SUM]]
# `runs` leaves out the trials of sweeps. With SINCE, only folders that have changed are read.

. ./network-disk.sh

printf ':now\0%s\0' "$(date +%s)"
cd -- "$1" 2>/dev/null || exit 0
exec 2>/dev/null
scope=$2 since=$3 sweeps='./*' tops='. ./*/trials' depth=1
case $scope in
all) [ -z "$since" ] || printf ':stamp\0%s\0' "$(true >".listed-$(id -u)" && stat -c %Z ".listed-$(id -u)")" ;;
runs) sweeps='' tops=. ;;
*) sweeps=./${scope%%/*} tops=./$scope depth=0 ;;
esac

# A trial goes from waiting to running to ended, so in this order it is seen at least once.
# shellcheck disable=SC2086 # These are patterns.
if [ -n "$sweeps" ]; then
    printf ':restarted\0%s\0' "$(awk '$1 == "btime" { booted = $2 }
            sub(/^1 \(.*\) /, "") { printf "%.0f\n", booted + $20 / 100 }' /proc/stat /proc/1/stat
        sed -n 's/^btime //p' /proc/stat
        stat -c %Y /var/run/docker.pid "${XDG_RUNTIME_DIR:-/run/user/$(id -u)}/docker.pid")"
    queue=$(find $sweeps/trials/.waiting $sweeps/trials/.running \
        $sweeps/workers/*/*/.traindock-wanted -maxdepth 1 -type f)
    sum=$(printf %s "$queue" | cksum)
    printf ':queue-sum\0%s\0' "$sum"
    [ "$sum" = "$4" ] || printf ':queue\0%s\0' "$queue"
    find $sweeps/trials/.paused $sweeps/workers/*/state/place -maxdepth 0 -type f -size -2 \
        -exec grep -saHZz '' {} +
fi

# shellcheck disable=SC2086 # This is a pattern.
folders=$(find $tops -mindepth $depth -maxdepth $depth -type d -regex '\./[a-z0-9][a-z0-9/-]*')

find_files() {
    # shellcheck disable=SC2086 # This is a list of words.
    [ -z "$folders" ] || find $folders -maxdepth 2 -type d \( -name outputs -o -name project -o \
        -name overlay -o -name scripts -o -name trials -o -name workers \) -prune -o "$@"
}

if [ "${since:-0}" != 0 ]; then
    # A network disk may show a node's change a minute late.
    ! is_on_network_disk . || since=$((since - 120))
    since=@$((since - 1))
    [ -z "$(find . ./*/trials -maxdepth 0 -newerct "$since")" ] || printf ':folders\0%s\0' "$folders"
    folders=$(find_files \( -name launching -o ! -name 'log*' ! -name resources -newerct "$since" \) \
        -printf '%H\n' | uniq)
else
    printf ':folders\0%s\0' "$folders"
fi
printf ':read\0%s\0' "$folders"

for folder in $folders; do
    marker=$folder/launching
    [ -f "$marker" ] || continue
    { read -r pid; read -r node; } <"$marker"
    if [ -z "$pid" ] || grep -qsF -- "${folder#./}" "/proc/$pid/cmdline"; then state=alive; else state=dead; fi
    # The processes of another login node cannot be seen.
    [ "${node:-$(uname -n)}" = "$(uname -n)" ] || [ -z "$(find "$marker" -mmin -5)" ] || state=alive
    # A launch that has just succeeded removed its marker before it ended.
    [ ! -f "$marker" ] || printf ':%s\0%s\0' "$marker" $state
done

# One grep serves any number of runs.
find_files -type f -size -1024k \( -name run.json -o -name note -o -name labels.json -o \
    -regex '.*/state/\(gpus\|began\|ended\|ticket\|place\)' \) -exec grep -saHZz '' {} +
find_files \( -type f \( -name stop-requested -o -path '*/state/gpus' -o -path '*/state/ended' -user "$(id -u)" \) \
    -o -type l ! -lname project -regex '.*/trials/[^/]*/\(project\|outputs\|state\)' \) -printf ':%p\0%Ts\0'
exit 0
