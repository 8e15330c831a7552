#pragma once

#include "core/base/Units.h"

#include <functional>

namespace td {

struct Chunk
{
    qint64 start = 0;
    quint32 size = 0;
    quint64 hash = 0; ///< Short, since Docker checks the whole layer's SHA-256 anyway.
};

using ChunkList = std::vector<Chunk>;

qint64 sizeOf(const ChunkList &chunks);

/// Cuts a tar stream into chunks of about 40 KiB at places that its contents decide, so that a
/// file which grows or shrinks does not change the chunks after it. Everything in a tar moves by
/// whole blocks of 512 bytes, which is why it is enough to look at those.
class Chunker
{
public:
    using Take = std::function<Result<>(const Chunk &, QByteArrayView bytes)>;

    explicit Chunker(Take take) : m_take(std::move(take)) {}

    Result<> write(const QByteArray &bytes);
    /// Gives all chunks of the stream.
    Result<ChunkList> finish();

private:
    Result<> cut(qsizetype size);

    Take m_take;
    QByteArray m_uncut;
    qsizetype m_examined = 0;
    ChunkList m_chunks;
};

} // namespace td
