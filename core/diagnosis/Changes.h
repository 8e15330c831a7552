#pragma once

#include <QStringList>

namespace td::diagnosis {

/// A file, or a whole new folder, that a container has written outside its mounts.
struct Change
{
    QString path;
    bool isFolder = false;
    bool holdsResults = false; ///< By its name, or the names in it.
    bool isOfImage = false;    ///< A file that the image has too.

    bool operator==(const Change &) const = default;
};

/// Reads `docker diff`, and leaves out caches, installed packages, temporary files and whatever
/// lies in `mounts`. No change holds another, or a mount. Those with results come first.
QList<Change> findChanges(const QByteArray &diff, const QStringList &mounts,
                          const QString &workDir);

} // namespace td::diagnosis
