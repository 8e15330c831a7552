#include "core/frameworks/DatasetCache.h"

#include "core/runtime/docker/ImageShell.h"

#include <QRegularExpression>

namespace td {
namespace {

const QString kCacheScriptPath = u"/traindock/cache"_s;
constexpr int kNoCacheServer = 127;

// The command on the PATH is a last resort. It imports all of MindSpore at each call, and changes
// the mode of the programs behind it, which only root may. So those are copied and run directly.
constexpr const char *kCacheScript = R"sh(here=/tmp/traindock-cache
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
admin() (
    [ ! -f "$here/libraries" ] || export LD_LIBRARY_PATH="$(cat "$here/libraries")"
    export MS_CACHE_PORT="$(cat "$here/port")"
    exec "$here/admin" "$@"
)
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
)sh";

} // namespace

ContainerPart datasetCachePart(bool hasHostNetwork)
{
    QStringList lines;
    // Runs on the host's network share its loopback. MindSpore's client reads this variable too.
    if (hasHostNetwork)
        lines.append(uR"sh(export MS_CACHE_PORT="${MS_CACHE_PORT:-$(sh %1 free-port)}")sh"_s);
    lines.append(u"SESSION_ID=$(sh %1 start) || exit; export SESSION_ID"_s);
    return {.before = lines.join(u'\n').arg(kCacheScriptPath),
            .atExit = u"sh %1 stop"_s.arg(kCacheScriptPath),
            .files = {{kCacheScriptPath.mid(1), QByteArray(kCacheScript), 0644}}};
}

Result<> checkDatasetCache(const Docker &docker, const Image &image, const Context &context)
{
    Command arguments{"--env", "NVIDIA_VISIBLE_DEVICES=void"};
    arguments.addAll(shellInImage(image, image.id, QString::fromLatin1(kCacheScript)).arguments())
        .add({"sh", "check"});
    const auto exit = docker.probe(arguments, std::chrono::seconds(20), context);
    TD_CHECK(context.checkStop());
    // Any other failure says nothing about the cache, and the launch will report it better.
    if (!exit || !*exit || (*exit)->code != kNoCacheServer)
        return {};
    return Error{ErrorCode::NotFound,
                 Tr::tr("The project asks for MindSpore's dataset cache, but the image has neither "
                        "cache_admin nor dataset-cache."),
                 Tr::tr("Install a MindSpore that has one in the Dockerfile, or switch the "
                        "project's dataset cache off.")};
}

Result<CacheUse> readCacheUse(const Docker &docker, const QString &container,
                              const Context &context)
{
    TD_TRY(listing, docker.call({"docker", "exec", container, "sh", kCacheScriptPath, "list"},
                                Tr::tr("The cache server does not answer."), context));
    return parseCacheUse(listing);
}

CacheUse parseCacheUse(const QByteArray &listing)
{
    // Session, cache, rows in memory, rows on disk, bytes of a row. Nothing is spelt n/a.
    static const QRegularExpression line(
        uR"(^ *(\d{1,10}) +(?:\d+|n/a) +(\d{1,10}|n/a) +(\d{1,10}|n/a) +(\d{1,10}|n/a)\b)"_s,
        QRegularExpression::MultilineOption);
    constexpr double kMostBytes = 1e18;
    CacheUse use;
    double bytes = 0;
    for (const auto &match : line.globalMatch(QString::fromUtf8(listing.left(1 << 16)))) {
        const qint64 rows = match.captured(2).toLongLong() + match.captured(3).toLongLong();
        if (use.session.isEmpty())
            use.session = match.captured(1);
        use.rows += rows;
        bytes += double(rows) * match.captured(4).toDouble();
    }
    use.bytes = qint64(std::min(bytes, kMostBytes));
    return use;
}

} // namespace td
