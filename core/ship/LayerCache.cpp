#include "core/ship/LayerCache.h"

#include "core/ship/Recipe.h"

namespace td {
namespace {

// The part is written through one descriptor, so it does not matter if another ship renames it.
constexpr const char *kReceive = R"sh(umask 077; cd -- "$1" && exec 4<>"$2.part" || exit
[ "$(stat -c %s "$2.part")" -ge "$3" ] && unpack "$4" | assemble >&4 || exit
mv -f "$2.part" "$2.new" || [ -f "$2.new" ] || [ -f "$2" ])sh";

// Defines `keep_within BYTES TEST…`, which deletes the oldest of the files that find's test
// selects.
constexpr const char *kKeepWithin = R"(keep_within() {
    room=$1; shift
    find . -maxdepth 1 -type f "$@" -printf '%T@ %s %f\n' | sort -rn | while read -r _ size file; do
        if [ "$size" -le "$room" ]; then room=$((room - size)); else rm -f "./$file"; fi
    done
}
)";

constexpr const char *kSettle = R"(for layer in $1; do
    mv -f "$layer.new" "$layer"; touch -c "$layer"
done 2>/dev/null
for layer in $2; do rm -f "$layer"; done
keep_within "$3" ! -name '*.*')";

// What has changed in the last minutes belongs to a ship that still goes on.
constexpr const char *kTrimUnfinished =
    R"(for layer in $1; do touch -c "$layer.new" "$layer.part"; done
find . -maxdepth 1 -type f -name '*.*' -mtime +2 -delete
keep_within "$2" -name '*.*' -mmin +10)";

constexpr const char *kAudit = R"sh(for file in *; do
    case $file in *.part) continue;; esac
    [ "$(sha256sum <"$file")" = "${file%.new}  -" ] || rm -f "./$file"
done; exit 0)sh";

} // namespace

Result<LayerCache> LayerCache::of(Machine &server, const Context &context)
{
    TD_TRY(account, server.account(context));
    return LayerCache(server.host(), account.layerCache);
}

Result<std::unique_ptr<Process>> LayerCache::startReceiving(const QString &layer, qint64 resumeAt,
                                                            Codec codec,
                                                            const Context &context) const
{
    const QByteArray script = QByteArray(kDefineUnpack) + kDefineAssemble + kReceive;
    return m_host->start(
        Command::script(script.constData(),
                        {m_folder, layer, QString::number(resumeAt), kCodecNames.name(codec)}),
        StreamMode::Piped, context);
}

Result<> LayerCache::settle(const QStringList &loaded, const QStringList &superseded,
                            qint64 capacity, const Context &context) const
{
    TD_CHECK(run(kSettle, {loaded.join(u' '), superseded.join(u' '), QString::number(capacity)},
                 context));
    return {};
}

Result<> LayerCache::trimUnfinished(const QStringList &spared, qint64 capacity,
                                    const Context &context) const
{
    TD_CHECK(run(kTrimUnfinished, {spared.join(u' '), QString::number(capacity)}, context));
    return {};
}

Result<> LayerCache::audit(const Context &context) const
{
    TD_CHECK(run(kAudit, {}, context));
    return {};
}

Result<> LayerCache::discardPart(const QString &layer, const Context &context) const
{
    TD_CHECK(run(R"(rm -f "$1.part")", {layer}, context));
    return {};
}

Result<qint64> LayerCache::size(const Context &context) const
{
    TD_TRY(sizes, run(R"(find . -maxdepth 1 -type f -printf '%s\n')", {}, context));
    qint64 total = 0;
    for (const QByteArray &size : sizes.split('\n'))
        total += std::clamp(size.toLongLong(), 0LL, 1LL << 44);
    return total;
}

Result<> LayerCache::clear(const Context &context) const
{
    TD_CHECK(run("find . -maxdepth 1 -type f -delete", {}, context));
    return {};
}

Result<QByteArray> LayerCache::run(const char *script, const QStringList &parameters,
                                   const Context &context) const
{
    const QByteArray text =
        QByteArray(R"([ ! -L "$1" ] && [ -O "$1" ] || exit 0; cd -- "$1" || exit; shift; )") +
        kKeepWithin + script;
    const Command command = Command::script(text.constData(), {m_folder}).addAll(parameters);
    TD_TRY(exit, m_host->run(command, context));
    if (exit.ok())
        return exit.output;
    return commandFailed(command, exit,
                         Tr::tr("Cannot use the folder %1 on %2.").arg(m_folder, m_host->name()),
                         Tr::tr("Check its permissions. It is only a cache, and safe to delete."));
}

} // namespace td
