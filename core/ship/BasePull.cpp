#include "core/ship/BasePull.h"

#include "core/base/Memo.h"
#include "core/ship/LayerCache.h"
#include "core/ship/TargetState.h"

namespace td {
namespace {

Result<> tryServerPull(Machine &desktop, Machine &server, const QString &base,
                       const Context &context)
{
    TD_TRY(source, desktop.docker(context));
    TD_TRY(image, source.findImage(base, context));
    if (!image || image->digests.isEmpty())
        return {};
    // The digest names these very layers, whatever has become of the tag.
    const QString reference = image->digests.first();
    TD_TRY(account, server.account(context));
    const Memo failure("failed-pulls.1", {account.hostId, reference.section(u'@', 0, 0)});
    const QDateTime now = QDateTime::currentDateTimeUtc();
    if (failure.read().value_or(QByteArray()).toLongLong() > now.addDays(-7).toSecsSinceEpoch())
        return {};

    TD_TRY(docker, server.docker(context));
    TD_TRY(cache, LayerCache::of(server, context));
    TD_TRY(state, readTargetState(docker, cache.folder(), context));
    if (state.bestOverlap(image->layers).depth == image->layers.size())
        return {};
    // It is noted beforehand, so that a pull that the user cancels as too slow counts as well.
    failure.write(QByteArray::number(now.toSecsSinceEpoch()));
    context.report->status(
        Tr::tr("Letting %1 pull %2 itself, if it can…").arg(server.name(), base));
    TD_CHECK(docker.pull(reference, context));
    failure.remove();
    return {};
}

} // namespace

Result<> letServerPull(Machine &desktop, Machine &server, const QString &base,
                       const Context &context)
{
    if (!base.isEmpty())
        std::ignore = tryServerPull(desktop, server, base, context);
    return context.checkStop();
}

} // namespace td
