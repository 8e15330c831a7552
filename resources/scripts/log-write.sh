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

# copy_pieces FILE SIZE COUNT
# Appends at most that many pieces of the input to the file. Sets td_text to the end of what it has
# read, and td_has_failed if not all of it could be written.
copy_pieces() {
    td_text=$({ { dd bs="$2" count="$3" | tee -a "$1"; echo "$?" >&3; } | tail -c "$td_kept" | tr '\0' ' '; echo .; } 3>&1)
    case $td_text in 0*) td_has_failed='' ;; *) td_has_failed=1 ;; esac
    td_text=${td_text#*[!0-9]}
    td_text=${td_text%.}
}

# copy_into_reserved_room
# Where the rest of the part is allocated, a write cannot fail, so dd alone will do, which slows
# the command less. Fails at the end of the input.
copy_into_reserved_room() {
    td_report=$(dd bs="$td_piece" count=$((td_room / td_piece)) 2>&1 >>"$td_part") || td_can_reserve=''
    case $td_report in "0+0 records in"*) return 1 ;; esac
}

reserve_room() {
    [ -n "$td_can_reserve" ] || return
    [ -n "$td_is_reserved" ] || { fallocate --keep-size --length "$td_part_size" "$td_part" && td_is_reserved=1; }
}

release_room() {
    [ -z "$td_is_reserved" ] || truncate -s "$(stat -c %s "$td_part")" "$td_part"
    td_is_reserved=''
}

# hold_back FOLDER TEXT
# When the disk is full, the last output is what says so. It is kept in place in a file that was
# filled beforehand.
hold_back() {
    td_unwritten=$(printf '%s.' "$2" | tail -c "$td_kept")
    td_unwritten=${td_unwritten%.}
    printf '%s%s' "$td_full_note" "$td_unwritten" 1<>"$1/log-unwritten"
}

# make_spare_room FOLDER OWNER
make_spare_room() {
    dd if=/dev/zero bs=1024 count=$((td_kept / 1024 + 1)) 1<>"$1/log-unwritten"
    [ -z "$2" ] || chown -h "$2" "$1/log-unwritten"
    td_unwritten=''
}

# start_next_part FOLDER OWNER
start_next_part() {
    true >>"$1/log.$((td_start + td_size))" || return
    release_room
    find_last_part "$1"
    [ -z "$2" ] || chown -h "$2" "$td_part"
    td_size=0
    [ "$td_later_parts" -le 3 ] || { find_next_part "$1" 0 && rm -f "$1/log.$td_next"; }
}

# keep_log FOLDER LIMIT OWNER
keep_log() {
    # On a small disk the log takes at most an eighth of the free space.
    td_limit=$(($(stat -f -c '%a * %S' "$1" || echo "$2 * 8")))
    td_limit=$((td_limit / 8 < $2 ? td_limit / 8 : $2))
    td_part_size=$((td_limit / 4 < 65536 ? 65536 : td_limit / 4))
    td_kept=16384 td_full_note='
[Traindock: the disk was full, so some output may be missing here.]
'
    # The beginning also goes to stdout, where the engine or scheduler shows it. That much fits into
    # a pipe, so it cannot hold up the command while nobody reads there.
    td_echo_room=32768
    # dd counts pieces and not bytes. The smaller they may be, the longer one dd can go on.
    td_piece=512 td_can_reserve=1 td_is_reserved=''
    make_spare_room "$1" "$3"
    find_last_part "$1"
    while :; do
        if [ -n "$td_unwritten" ] && [ "$(stat -f -c %a "$1")" -gt 16 ] &&
            printf '%s%s' "$td_full_note" "$td_unwritten" >>"$td_part"; then
            make_spare_room "$1" "$3"
        fi
        td_size=$(stat -c %s "$td_part") || td_size=0
        [ "$td_size" -lt $((td_part_size * 3 / 4)) ] || start_next_part "$1" "$3"
        td_room=$((td_part_size - td_size < td_piece ? td_piece : td_part_size - td_size))

        if [ -n "$td_unwritten" ]; then
            copy_pieces /dev/null 65536 1
        elif [ $td_echo_room -gt 0 ]; then
            copy_pieces "$td_part" 4096 1
        elif reserve_room; then
            copy_into_reserved_room || break
            continue
        else
            copy_pieces "$td_part" $td_piece $((td_room / td_piece))
        fi

        if [ $td_echo_room -gt 0 ]; then
            printf %s "$td_text" >&4
            td_echo_room=$((td_echo_room - ${#td_text}))
            [ $td_echo_room -gt 0 ] || printf '\nTraindock: the rest is only in the log of the run.\n' >&4
        fi
        if [ -z "$td_text" ]; then
            break
        elif [ -n "$td_unwritten" ]; then
            hold_back "$1" "$td_unwritten$td_text"
        elif [ -n "$td_has_failed" ]; then
            td_written=$((${#td_text} < td_kept ? $(stat -c %s "$td_part" || echo "$td_size") - td_size : 0))
            td_text=$(printf '%s.' "$td_text" | tail -c +$((td_written + 1)))
            hold_back "$1" "${td_text%.}"
        fi
    done
    release_room
    [ -n "$td_unwritten" ] || rm -f "$1/log-unwritten"
}

# write_log FOLDER LIMIT SECRETS OWNER
write_log() {
    export LC_ALL=C
    umask 077
    trap '' PIPE
    exec 4>&1 2>/dev/null
    if [ -n "$3" ]; then mask_secrets "$3" | keep_log "$1" "$2" "$4"; else keep_log "$1" "$2" "$4"; fi
}
