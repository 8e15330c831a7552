#pragma once

#include "core/sync/Listing.h"

namespace td {

struct DownloadReport
{
    int copied = 0;
    int unchanged = 0;
    qint64 bytes = 0;
    /// One for each file that did not come. Any earlier copy of it is still in place.
    QList<Error> skipped = {};

    [[nodiscard]] QString summary(const QString &destination) const;
    /// All that was skipped, as one error.
    [[nodiscard]] std::optional<Error> problem() const;
};

/// Copies the contents of `folder` on the host into `destination`: adds and updates, never
/// deletes. `selection` limits it to these relative paths and what is below them.
Result<DownloadReport> download(Host &host, const QString &folder, const QString &destination,
                                const QByteArrayList &selection, const Context &context);

} // namespace td
