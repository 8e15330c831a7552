#pragma once

#include "core/machine/Machine.h"
#include <QSet>

/// Each edit leaves an image behind, here and on the server, and shipping keeps a cache on both.
namespace td {

/// Records that Traindock on this computer gave an image that name. Nothing else is ever offered
/// for clearing, since a colleague's Traindock uses names of the same form.
void noteOwnImage(const QString &reference);

struct ImageCleanup
{
    /// Own images that no run or container needs. Each project's newest is left out, since the
    /// next build and ship start from it.
    QStringList oldImages;
    qint64 cacheSize = 0;
    qint64 cacheCapacity = 0;
};

/// `ofRuns` names the images of the runs on all servers, which are repeated from this computer's.
Result<ImageCleanup> findImageCleanup(Machine &machine, const QSet<QString> &ofRuns,
                                      const Context &context);
/// Removes those of `names` that are still old, and gives their number.
Result<int> clearOldImages(Machine &machine, const QStringList &names, const Context &context);
Result<> clearShipCache(Machine &machine, const Context &context);

} // namespace td
