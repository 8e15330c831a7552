# Decides whether a failed command is worth another try, and finds the checkpoint to go on from.

# What goes wrong around a program, and not in it.
td_accidents='NCCL error|nccl(System|Remote|Internal)Error|Watchdog caught|uncorrectable (ECC|NVLink)'
td_accidents=$td_accidents'|unspecified launch failure|CUDA error: unknown error|launch timed out'
td_accidents=$td_accidents'|fallen off the bus|busy or unavailable|Stale file handle|Input/output error'
td_accidents=$td_accidents'|Transport endpoint|Connection (reset|refused|closed|timed out|aborted)'
td_accidents=$td_accidents'|Connection[A-Za-z]*Error|Temporary failure in name resolution'
td_accidents=$td_accidents'|killed by signal: (Killed|Terminated)|Signal 9 .SIGKILL'

# is_worth_retrying EXIT_CODE STATE_FOLDER
# It is if the command was killed from outside, or if each exception of this try is an accident. A
# bug in one process makes accidents in the others, so a single other exception rules it out.
is_worth_retrying() {
    case $1 in 137 | 143) return 0 ;; esac
    pause 0.5 # Another process writes the log.
    find_last_part "$2"
    # shellcheck disable=SC2016,SC2154 # sed reads the dollar, and find_last_part sets td_part.
    td_tail=$(tail -c 32768 "$td_part" | tr '\r\0' '\n ' | sed -n '/^Traindock: retry /{h;d;};H;${x;p;}')
    # Some exceptions only pass on another that is printed too.
    td_raised=$(printf '%s\n' "$td_tail" | grep -E '^(\[rank[0-9]+\]: *)?[A-Za-z0-9_.]*(Error|Exception)(:|$)' |
        grep -vE 'ChildFailedError|Caught [A-Za-z]+ in DataLoader|DataLoader worker .* exited unexpectedly')
    if [ -n "$td_raised" ]; then
        ! printf '%s\n' "$td_raised" | grep -qvE "$td_accidents"
    else
        printf '%s\n' "$td_tail" | grep . | tail -n 20 | grep -qE "$td_accidents"
    fi
}

# td_list_checkpoints FOLDER SINCE
# Newest first. A numbered folder such as checkpoint-500 stands for the files in it.
td_list_checkpoints() {
    find "$1" -xdev -type f \( -name '*.pt' -o -name '*.pth' -o -name '*.pth.tar' -o -name '*.ckpt' -o \
        -name '*.safetensors' -o -name '*model*.bin' -o -name '*.keras' -o -name '*.h5' \) \
        -exec stat -c '%y %Y %n' {} + 2>/dev/null | sort -r |
        while read -r _ _ _ td_seconds td_path; do
            [ "$td_seconds" -lt "$2" ] || printf '%s\n' "$td_path"
        done 2>/dev/null | sed -E 's,(/(checkpoint|ckpt|global_step|step|epoch|iter)[-_=]?[0-9]+)/[^/]*$,\1,'
}

# Sets td_files and td_bytes.
td_measure() {
    td_files=0 td_bytes=0
    # shellcheck disable=SC2044 # These are numbers.
    for td_size in $(find "$1" -type f -exec stat -c %s {} +); do
        td_files=$((td_files + 1)) td_bytes=$((td_bytes + td_size))
    done
}

# td_is_whole PATH
# A zip file, as PyTorch and Keras write, shows by its end that it is complete. Anything else has to
# be about as big as the save before it, whose name differs only in numbers.
td_is_whole() {
    if [ -f "$1" ] && [ "$(head -c 2 "$1" | tr '\0' ' ')" = PK ]; then
        [ "$(tail -c 22 "$1" | head -c 4 | tr '\0\5\6' ' ab')" = PKab ]
        return
    fi
    td_family=$(printf %s "$1" | tr -d 0-9)
    td_earlier=$(printf '%s\n' "$td_saves" | while read -r td_path; do
        if [ "$td_path" = "$1" ]; then
            td_is_past=1
        elif [ -n "${td_is_past-}" ] && [ "$(printf %s "$td_path" | tr -d 0-9)" = "$td_family" ]; then
            printf %s "$td_path" && break
        fi
    done)
    td_measure "${td_earlier:-$1}"
    td_least_files=$td_files td_least_bytes=$((td_bytes * 95 / 100))
    td_measure "$1"
    [ "$td_bytes" -gt 0 ] && [ "$td_bytes" -ge $td_least_bytes ] && [ "$td_files" -ge $td_least_files ]
}

# find_whole_checkpoint FOLDER SINCE
# Sets td_checkpoint to the newest whole one that was written since then. One that is called best
# comes last, since it often lacks the optimizer.
find_whole_checkpoint() {
    td_saves=$(td_list_checkpoints "$1" "$2")
    td_checkpoint=$(
        {
            printf '%s\n' "$td_saves" | grep -vi 'best[^/]*$'
            printf '%s\n' "$td_saves" | grep -i 'best[^/]*$'
        } | while read -r td_save; do
            [ -n "$td_save" ] && td_is_whole "$td_save" && printf %s "$td_save" && break
        done
    )
    [ -n "$td_checkpoint" ]
}
