# Defines `set_time SECONDS.FRACTION FILE`. The touch of early uutils takes no fraction after an @.

set_time() {
    touch -cmd "@$1" "$2" 2>/dev/null || touch -cmd "$(date -u -d "@${1%.*}" '+%F %T').${1#*.} +0000" "$2"
}
