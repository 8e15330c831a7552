# Prints the Python stacks of a run's processes, which go on running. python/sitecustomize.py is the
# other half.
#
# Usage: stacks.sh [RUN_FOLDER]
# Without a container, the folder tells the run's processes from others. For each Python it prints the
# lines `process PID HOST`, `rank NUMBER`, `command WORDS` and then `stack LINE`, or else `unprepared`.

# catches PID SIGNAL
catches() {
    caught=$(sed -n 's/^SigCgt:[[:space:]]*.//p' "/proc/$1/status")
    [ $((0x${caught:-0} >> ($2 - 1) & 1)) = 1 ]
}

# The file that the process writes its stacks to, if it has one.
find_stacks_file() {
    catches "$1" 23 || return
    # shellcheck disable=SC2012 # The names are numbers.
    ls -l "/proc/$1/fd" | sed -n "s|.* \([0-9]*\) -> .*/traindock-stacks-.*|/proc/$1/fd/\1|p" | tail -n 1 | grep .
}

size_of() {
    stat -L -c %s "$1" || echo 0
}

# ask PID FILE SIGNAL
# Fails unless the file grows within half a second.
ask() {
    catches "$1" "$3" && kill "-$3" "$1" || return
    last='' turns=0
    while size=$(size_of "$2") && { [ "$size" = "$before" ] || [ "$size" != "$last" ]; }; do
        [ $((turns += 1)) -le 25 ] || break
        last=$size
        sleep 0.02
    done
    [ "$size" != "$before" ]
}

# print_stacks PID FILE
# A forked child shares its parent's file, so one process is asked at a time.
print_stacks() {
    before=$(size_of "$2")
    ask "$1" "$2" 23 || ask "$1" "$2" 57
    tail -c +$((before + 1)) "$2" | head -c 200000 | grep -v 'python/sitecustomize.py", line' | sed 's/^/stack /'
    echo
}

exec 2>/dev/null
report=$(for process in /proc/[0-9]*; do
    pid=${process#/proc/}
    [ -z "${1-}" ] || grep -qszxF -- "TRAINDOCK_RUN=$1" "$process/environ" || continue
    file=$(find_stacks_file "$pid")
    [ -n "$file" ] || case $(readlink "$process/exe") in */python*) ;; *) continue ;; esac
    echo "process $pid $(uname -n)"
    tr '\0' '\n' <"$process/environ" | sed -n 's/^RANK=/rank /p; s/^OMPI_COMM_WORLD_RANK=/rank /p'
    printf 'command %s\n' "$(tr '\0\n' '  ' <"$process/cmdline" | head -c 300)"
    if [ -n "$file" ]; then print_stacks "$pid" "$file"; else echo unprepared; fi
done)
# The nodes of a job print at the same time, so each line names its node.
printf '%s\n' "$report" | sed "s/^/${SLURM_NODEID:-0} /"
