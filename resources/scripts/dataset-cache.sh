# Runs MindSpore's dataset cache server inside a run.
#
# Usage: dataset-cache.sh check|free-port|start|list|stop
#
# The command on the PATH is a last resort. It imports all of MindSpore at each call, and changes
# the mode of the programs behind it, which only root may. So those are copied and run directly.

here=/tmp/traindock-cache
find_admin() {
    python=$(command -v python3 || command -v python)
    package=$("$python" -c 'import importlib.util as u
print(u.find_spec("mindspore").submodule_search_locations[0])' 2>/dev/null)
    for admin in "$package"/utils/bin/dataset-cache "$package"/bin/dataset-cache "$package"/bin/cache_admin; do
        [ -n "$package" ] && [ -f "$admin" ] && return
    done
    package=
    admin=$(command -v dataset-cache || command -v cache_admin) && return
    echo 'traindock: the image has neither cache_admin nor dataset-cache' >&2
    exit 127
}
admin() {
    libraries=$(cat "$here/libraries" 2>/dev/null) || libraries=${LD_LIBRARY_PATH-}
    LD_LIBRARY_PATH=$libraries MS_CACHE_PORT=$(cat "$here/port") "$here/admin" "$@"
}
fail() {
    cat "$here/log" >&2
    echo "traindock: MindSpore's dataset cache did not start" >&2
    exit 1
}
case $1 in
check) find_admin ;;
free-port)
    until port=$((61000 + $(od -An -N2 -tu2 /dev/urandom) % 4000)) &&
        ! grep -qs ":$(printf %04X $port) " /proc/net/tcp /proc/net/tcp6; do :; done
    echo $port ;;
start)
    find_admin
    rm -rf "$here" && mkdir "$here" || exit
    echo "${MS_CACHE_PORT:-50052}" >"$here/port"
    if [ -n "$package" ]; then
        cp "${admin%/*}"/*cache* "$here" && chmod u+x "$here"/*cache* || exit
        echo "$package/lib:$package:$package/../../..${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" >"$here/libraries"
        admin=${admin##*/}
    fi
    ln -s "$admin" "$here/admin"
    admin --start >"$here/log" 2>&1 || fail
    touch "$here/started"
    admin -g >>"$here/log" 2>&1
    sed -n 's/^Session created.*: *//p' "$here/log" | grep . >"$here/session" || fail
    echo "traindock: the dataset cache has session $(cat "$here/session")" >&2
    cat "$here/session" ;;
list) [ ! -s "$here/session" ] || admin --list_sessions ;;
stop)
    [ -f "$here/started" ] || exit 0
    session=$(cat "$here/session"; rm -f "$here/session")
    admin --destroy_session "$session" >/dev/null 2>&1
    admin --stop >&2 ;;
esac
