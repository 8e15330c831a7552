# Writes a run's output into its log. Everything here copies with dd, which passes on each piece as
# soon as it has read it, so a progress bar without a newline is seen at once.

. ./log-parts.sh

# Masks one piece of output. An end that may be the beginning of a secret goes to stderr instead,
# and comes back in td_held with the next piece. At the end of the input, it exits with 3.
# shellcheck disable=SC2016 # This is awk, not sh.
td_mask_program='
function as_pattern(text,    at, character, pattern) {
    for (at = 1; at <= length(text); at++) {
        character = substr(text, at, 1)
        if (index("\\^$.[]|()*+?{}/", character)) pattern = pattern "\\"
        pattern = pattern character
    }
    return pattern
}
BEGIN { RS = "\001"; text = ENVIRON["td_held"] }
{ text = text (NR > 1 ? RS : "") $0 }
END {
    for (left = count = split(names, name, " "); left > 0; left--) {
        secret = ""
        for (at = 1; at <= count; at++)
            if (!(at in done) && length(ENVIRON[name[at]]) >= length(secret))
                secret = ENVIRON[name[longest = at]]
        done[longest] = 1
        if (secret == "") break
        if (index(text, secret)) gsub(as_pattern(secret), "***", text)
        ending = substr(text, length(text) > length(secret) ? length(text) - length(secret) + 1 : 1)
        for (size = NR ? length(ending) : 0; size > 0; size--)
            if (substr(ending, length(ending) - size + 1) == substr(secret, 1, size)) break
        if (size > 0) {
            held = substr(secret, 1, size) held
            text = substr(text, 1, length(text) - size)
        }
    }
    printf "%s", text
    printf "%s", held > "/dev/stderr"
    exit NR ? 0 : 3
}'

# mask_secrets NAMES
# Each piece gets an awk of its own, because awk holds its input back until a line is complete.
mask_secrets() {
    export td_held=''
    while
        td_held=$(dd bs=64k count=1 2>/dev/null | awk -v "names=$1" "$td_mask_program" 2>&1 >&3)
        [ $? != 3 ]
    do :; done 3>&1
}

# copy_blocks SIZE COUNT
# Appends at most that many pieces to td_part, and sets td_size. Fails at the end of the input.
copy_blocks() {
    if [ -n "$td_echoes" ]; then
        td_report=$({ dd bs="$1" count="$2" 2>&3 | tee -a "$td_part" >&4; } 3>&1)
    else
        td_report=$({ dd bs="$1" count="$2" >>"$td_part" || dd bs="$1" count=1 >/dev/null; } 2>&1)
    fi
    td_size_before=$td_size
    td_size=$(stat -c %s "$td_part") || td_size=0
    case $td_report in "0+0 records in"* | *[!0-9]"0+0 records in"*) return 1 ;; esac
    [ "$td_size" -gt "$td_size_before" ] || td_has_lost=1
}

# keep_log FOLDER LIMIT OWNER
keep_log() {
    # On a small disk the log takes at most an eighth of the free space.
    td_limit=$(($(stat -f -c '%a * %S' "$1" || echo "$2 * 8")))
    td_limit=$((td_limit / 8 < $2 ? td_limit / 8 : $2))
    td_part_size=$((td_limit / 4 < 65536 ? 65536 : td_limit / 4))
    # The beginning also goes to stdout, where the engine or scheduler shows a failed start. That
    # much fits into a pipe, so it cannot hold up the command while nobody reads there.
    td_echoes=32768 td_has_lost=''
    find_last_part "$1"
    td_size=$(stat -c %s "$td_part") || td_size=0
    while :; do
        if [ -n "$td_echoes" ] && { [ $((td_start + td_size)) -ge $td_echoes ] || [ -n "$td_has_lost" ]; }; then
            td_echoes=''
            printf '\nTraindock: the rest is only in the log of the run.\n' >&4
        fi
        if [ -n "$td_has_lost" ] && printf '\nTraindock: the disk was full, so some output is missing here.\n' >>"$td_part"; then
            td_has_lost='' td_size=$(stat -c %s "$td_part")
        fi
        if [ "$td_size" -ge "$td_part_size" ] && true >>"$1/log.$((td_start + td_size))"; then
            find_last_part "$1"
            [ -z "$3" ] || chown -h "$3" "$td_part"
            td_size=0
            [ "$td_later_parts" -le 3 ] || { find_next_part "$1" 0 && rm -f "$1/log.$td_next"; }
        fi
        td_room=$((${td_echoes:-$td_part_size} - td_size))
        if [ -n "$td_echoes" ]; then
            copy_blocks 4096 $((td_room < 4096 ? 1 : td_room / 4096)) || return 0
        elif [ $td_room -ge 65536 ]; then
            copy_blocks 65536 $((td_room / 65536)) || return 0
        else
            copy_blocks $((td_room > 0 ? td_room : 65536)) 1 || return 0
        fi
    done
}

# write_log FOLDER LIMIT SECRETS OWNER
write_log() {
    export LC_ALL=C
    umask 077
    trap '' PIPE
    exec 4>&1 2>/dev/null
    if [ -n "$3" ]; then mask_secrets "$3" | keep_log "$1" "$2" "$4"; else keep_log "$1" "$2" "$4"; fi
}
