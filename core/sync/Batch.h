#pragma once

#include "core/base/Fd.h"
#include "core/sync/Listing.h"

#include <QSet>

namespace td {

/// Small files, links and new folders, packed for the host. The archive holds them below `tree`.
/// Each `move.N` in it holds the arguments of one `mv -t` that puts some of them in place.
struct Batch
{
    QByteArray tar;
    qint64 contentBytes = 0;
    QList<std::pair<QByteArray, int>> leftOut = {}; ///< With errno, which is 0 if the file changed.
};

/// Cuts entries into batches, which the host has to put in place in the same order.
class BatchPacker
{
public:
    BatchPacker(const Fd &folder, Listing entries, const Listing &destination);

    [[nodiscard]] bool atEnd() const { return m_next == m_entries.size(); }
    /// Reuses the memory of `buffer`, since fresh pages cost as much as reading the files.
    Batch next(QByteArray buffer);

private:
    /// Gives errno, or 0 for a change, if the file has to be left out.
    std::optional<int> addFile(const FileEntry &entry, QByteArray &tar) const;
    void addMoves(const QByteArrayList &paths, QByteArray &tar);

    const Fd &m_folder;
    const Listing m_entries;
    qsizetype m_next = 0;
    qint64 m_packedBytes = 0;
    Clock::time_point m_began = Clock::now();
    qint64 m_bytesLeft = 0;
    QSet<QByteArray> m_existing; ///< The host's folders, after the batches so far.
};

/// An archive that gives folders their modes and times.
QByteArray folderStamps(const Listing &folders);

} // namespace td
