# Prints those of the programs that an image lacks, and what another account could not use of the
# files that its build has left. It runs as root.
#
# Usage: image-layout.sh WORKDIR USER HOME PROGRAM...
# WORKDIR is empty if a mount hides it. USER and HOME are empty unless the image sets them.

work=$1 user=${2%%:*} home=$3
shift 3
for program; do
    command -v "$program" >/dev/null || echo "traindock-missing $program"
done
exec 2>/dev/null
for library in /usr/lib*/libibverbs.so.1 /usr/lib/*/libibverbs.so.1 /opt/*/lib/libibverbs.so.1; do
    [ -e "$library" ] && echo traindock-verbs
done

# walk FOLDER TEST...
# It passes over what installers leave behind.
walk() {
    folder=$1
    shift
    find "$folder" -xdev \( -name site-packages -o -name .git -o -name node_modules -o -name __pycache__ \
        -o -name '*conda*' -type d -o -path "$home/.cache/pip" \
        -o -path "$home/.cache/uv" -o -name .ssh -o -name .gnupg \) -prune -o "$@" -print
}

[ -n "$home" ] || home=$(grep -E "^(${user:-root}:|[^:]*:[^:]*:${user:-0}:)" /etc/passwd | head -n 1 | cut -d: -f6)
if [ ${#home} -gt 1 ] && [ -n "$(walk "$home" -type f ! -name '.bash*' ! -name .profile ! -name '.*-hsts' | head -n 1)" ]; then
    echo "traindock-home $home"
else
    home=
fi
for top in "$home" "$work"; do
    case $top in '' | / | /usr | /opt | /var | /etc) continue ;; esac
    walk "$top" -type d ! -perm -007 | head -n 2000 | sed 's/^/traindock-folder /'
    walk "$top" -type f ! -perm -004 | head -n 5000 | sed 's/^/traindock-closed /'
done
exit 0
