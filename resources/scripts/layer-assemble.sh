# Defines `assemble`, which reads a recipe (core/ship/Recipe.h) from stdin and writes the result to
# stdout. It looks for files in the current folder, and fails unless the recipe is whole.

follow() {
    for _ in $(seq 600); do
        for name in "$3.part" "$3.new" "$3"; do
            { command exec 5<"$name"; } 2>/dev/null || continue
            [ "$(stat -c %s - <&5)" -ge $(($1 + $2)) ] || continue
            dd bs=256K iflag=fullblock,skip_bytes,count_bytes skip="$2" count="$1" status=none <&5; return
        done
        sleep 0.1
    done
    return 1
}
assemble() {
    while read -r verb count start file; do
        case $verb in
        data) dd bs=256K iflag=fullblock,count_bytes count="$count" status=none;;
        copy) [ -f "$file" ] || file=$file.new; [ -f "$file" ] || file=${file%.new}
            dd if="$file" bs=256K iflag=fullblock,skip_bytes,count_bytes skip="$start" count="$count" status=none;;
        follow) follow "$count" "$start" "$file";;
        skip) dd bs=1 seek="$count" count=0 conv=notrunc status=none </dev/null;;
        end) return 0;;
        *) false;;
        esac || return
    done
    return 1
}
