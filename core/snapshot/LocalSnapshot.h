#pragma once

#include "core/snapshot/Snapshot.h"

#include <QFile>

namespace td {

/// A snapshot, and where this computer has its files.
struct LocalSnapshot
{
    Snapshot snapshot;
    QString folder = {}; ///< Empty if only a server has them.

    [[nodiscard]] QByteArray pathOf(const SnapshotEntry &entry) const
    {
        return QFile::encodeName(folder) + '/' + entry.path;
    }
};

} // namespace td
