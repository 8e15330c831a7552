#pragma once

#include "core/base/Fd.h"

#include <QHash>
#include <QSet>

namespace td::live {

/// Tells which entries of some folders have changed. QFileSystemWatcher would need a watch for each
/// file to see it being written.
class FolderWatch
{
public:
    struct Changes
    {
        QSet<QByteArray> files = {};
        QSet<QByteArray> folders = {};
        bool areIncomplete = false;

        [[nodiscard]] bool isEmpty() const
        {
            return files.isEmpty() && folders.isEmpty() && !areIncomplete;
        }
    };

    FolderWatch(QByteArray root, int mostWatches);

    /// A scan names all folders anew, each before it reads it. Those that it leaves out are
    /// dropped.
    void beginScan();
    void add(const QByteArray &folder);
    void endScan();
    /// False if a folder of the last scan could not be watched.
    [[nodiscard]] bool isComplete() const { return m_isComplete; }

    [[nodiscard]] int descriptor() const { return m_inotify.get(); }
    /// Adds what has happened. It never waits, and gives whether there was anything.
    bool read(Changes &changes);

private:
    QByteArray m_root;
    int m_mostWatches;
    Fd m_inotify;
    QHash<int, QByteArray> m_prefixes; ///< By the numbers of their watches.
    QSet<int> m_scanned;
    bool m_isComplete = true;
};

} // namespace td::live
