#include "core/ship/Chunker.h"

#include <xxhash.h>

namespace td {

qint64 sizeOf(const ChunkList &chunks)
{
    return chunks.empty() ? 0 : chunks.back().start + chunks.back().size;
}

Result<> Chunker::write(const QByteArray &bytes)
{
    constexpr qsizetype kBlock = 512;
    constexpr qsizetype kShortest = 8 * kKiB;
    constexpr qsizetype kLongest = 256 * kKiB;
    constexpr quint64 kOneIn = 64;
    m_uncut += bytes;
    while (m_examined + kBlock <= m_uncut.size()) {
        const char *block = m_uncut.constData() + m_examined;
        m_examined += kBlock;
        if (m_examined == kLongest ||
            (m_examined >= kShortest && XXH3_64bits(block, kBlock) % kOneIn == 0))
            TD_CHECK(cut(std::exchange(m_examined, 0)));
    }
    return {};
}

Result<ChunkList> Chunker::finish()
{
    if (!m_uncut.isEmpty())
        TD_CHECK(cut(m_uncut.size()));
    return std::move(m_chunks);
}

Result<> Chunker::cut(qsizetype size)
{
    m_chunks.push_back(
        {sizeOf(m_chunks), quint32(size), XXH3_64bits(m_uncut.constData(), size_t(size))});
    TD_CHECK(m_take(m_chunks.back(), QByteArrayView(m_uncut).first(size)));
    m_uncut.remove(0, size);
    return {};
}

} // namespace td
