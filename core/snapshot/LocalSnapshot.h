#pragma once

#include "core/snapshot/Snapshot.h"

#include <QFile>
#include <QHash>

namespace td {

/// A snapshot, and where this computer has its files.
struct LocalSnapshot
{
    Snapshot snapshot;
    QString folder = {}; ///< Empty if only a server has them.
    /// For files that do not lie in one folder here: the absolute path of each. `folder` then
    /// only names them for the user.
    QHash<QByteArray, QByteArray> sources = {};

    [[nodiscard]] QByteArray pathOf(const SnapshotEntry &entry) const
    {
        if (!sources.isEmpty())
            return sources.value(entry.path);
        return QFile::encodeName(folder) + '/' + entry.path;
    }
};

} // namespace td
