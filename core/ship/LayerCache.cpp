#include "core/ship/LayerCache.h"

#include "core/ship/Recipe.h"

namespace td {
namespace {} // namespace

Result<LayerCache> LayerCache::of(Machine &server, const Context &context)
{
    TD_TRY(account, server.account(context));
    return LayerCache(server.host(), account.layerCache);
}

Result<std::unique_ptr<Process>> LayerCache::startReceiving(const QString &layer, qint64 resumeAt,
                                                            Codec codec,
                                                            const Context &context) const
{
    return m_host->start(
        Command::script(Script::load("layer-receive"),
                        {m_folder, layer, QString::number(resumeAt), kCodecNames.name(codec)}),
        StreamMode::Piped, context);
}

Result<> LayerCache::settle(const QStringList &loaded, const QStringList &superseded,
                            qint64 capacity, const Context &context) const
{
    TD_CHECK(run("settle", {loaded.join(u' '), superseded.join(u' '), QString::number(capacity)},
                 context));
    return {};
}

Result<> LayerCache::trimUnfinished(const QStringList &spared, qint64 capacity,
                                    const Context &context) const
{
    TD_CHECK(run("trim", {spared.join(u' '), QString::number(capacity)}, context));
    return {};
}

Result<> LayerCache::audit(const Context &context) const
{
    TD_CHECK(run("audit", {}, context));
    return {};
}

Result<> LayerCache::discardPart(const QString &layer, const Context &context) const
{
    TD_CHECK(run("discard", {layer}, context));
    return {};
}

Result<qint64> LayerCache::size(const Context &context) const
{
    TD_TRY(sizes, run("sizes", {}, context));
    qint64 total = 0;
    for (const QByteArray &size : sizes.split('\n'))
        total += std::clamp(size.toLongLong(), 0LL, 1LL << 44);
    return total;
}

Result<> LayerCache::clear(const Context &context) const
{
    TD_CHECK(run("clear", {}, context));
    return {};
}

Result<QByteArray> LayerCache::run(const char *action, const QStringList &parameters,
                                   const Context &context) const
{
    const Command command =
        Command::script(Script::load("layer-cache"), {m_folder, action}).addAll(parameters);
    TD_TRY(exit, m_host->run(command, context));
    if (exit.ok())
        return exit.output;
    return commandFailed(command, exit,
                         Tr::tr("Cannot use the folder %1 on %2.").arg(m_folder, m_host->name()),
                         Tr::tr("Check its permissions. It is only a cache, and safe to delete."));
}

} // namespace td
