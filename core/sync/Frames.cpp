#include "core/sync/Frames.h"

#include "core/base/Units.h"

#include <cstring>

namespace td {

Result<QByteArray> FrameReader::read()
{
    for (;;) {
        const char *start = m_buffer.constData();
        const void *found =
            ::memmem(start, size_t(m_buffer.size()), m_marker.constData(), size_t(m_marker.size()));
        // Without a marker, the end may be the beginning of one.
        const qsizetype size = found ? static_cast<const char *>(found) - start
                                     : m_buffer.size() - (m_marker.size() - 1);
        if (found && size == 0) {
            m_buffer = m_buffer.sliced(m_marker.size());
            return QByteArray();
        }
        if (size > 0) {
            QByteArray piece = std::exchange(m_buffer, m_buffer.sliced(size));
            piece.truncate(size);
            return piece;
        }
        TD_TRY(more, m_source());
        if (more.isEmpty())
            return Error{ErrorCode::Failed, Tr::tr("The transfer broke off."),
                         Tr::tr("Try again.")};
        m_buffer += more;
    }
}

Result<QByteArray> FrameReader::readAll()
{
    QByteArray frame;
    for (;;) {
        TD_TRY(piece, read());
        if (piece.isEmpty())
            return frame;
        frame += piece;
        if (frame.size() > kLargestListing)
            return tooManyFiles();
    }
}

Error tooManyFiles()
{
    return {ErrorCode::Failed,
            Tr::tr("The list of files is longer than the %1 MiB that Traindock reads.")
                .arg(kLargestListing / kMiB),
            Tr::tr("Copy the folder in parts, or pack its files into archives.")};
}

} // namespace td
