#include "core/ship/Spool.h"

#include "core/ship/DesktopCache.h"

#include <QDir>

namespace td {

Result<Spool::Range> Spool::add(const ByteSource &source)
{
    const qint64 start = m_size;
    TD_CHECK(drain(source, [this](const QByteArray &piece) { return append(piece); }));
    return Range{start, m_size - start};
}

Result<> Spool::append(const QByteArray &bytes)
{
    // /tmp is often in memory, so it comes second.
    for (const QString &folder :
         m_file.isOpen() ? QStringList() : QStringList{desktopCache::folder(), QDir::tempPath()}) {
        m_file.setFileTemplate(folder + u"/traindock-XXXXXX"_s);
        if (m_file.open())
            break;
    }
    if (!m_file.isOpen() || !m_file.seek(m_size) || m_file.write(bytes) != bytes.size() ||
        !m_file.flush())
        return failure();
    m_size += bytes.size();
    return {};
}

ByteSource Spool::read(Range range)
{
    return [this, range]() mutable -> Result<QByteArray> {
        const qint64 size = std::min(range.size, 256 * kKiB);
        if (size == 0)
            return QByteArray();
        QByteArray piece = m_file.seek(range.start) ? m_file.read(size) : QByteArray();
        if (piece.size() != size)
            return failure();
        range = {range.start + size, range.size - size};
        return piece;
    };
}

Error Spool::failure() const
{
    return {ErrorCode::NoSpace,
            Tr::tr("Cannot keep a part of the image in %1: %2.")
                .arg(desktopCache::folder(), m_file.errorString()),
            Tr::tr("Free some space on this computer, then try again.")};
}

} // namespace td
