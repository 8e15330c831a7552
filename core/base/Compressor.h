#pragma once

#include "core/base/Bytes.h"
#include "core/base/EnumNames.h"
#include "core/base/Fd.h"

#include <deque>
#include <future>

namespace td {

enum class Codec { None, Gzip, Zstd };
constexpr EnumNames<Codec, 3> kCodecNames{{"none", "gzip", "zstd"}};

/// Compresses a stream on several threads, as blocks that `zstd -d` and `gzip -d` read as one.
class Compressor
{
public:
    enum class Effort {
        /// Works harder while the sink is the slower side, and less while it is not, down to
        /// merely wrapping the bytes.
        KeepUp,
        Usual,
    };

    /// `sink` takes the compressed blocks in order, on the caller's thread, and may block.
    Compressor(Codec codec, Effort effort, ByteSink sink);

    Result<> write(QByteArrayView bytes);
    /// Each block ends with a checksum, and an unpacker that finds it wrong stops there. So a
    /// reader that gets any byte written after this call knows that all before it were right.
    Result<> endBlock();
    /// Hands all that was written to the sink.
    Result<> flush();
    /// From 0, which does not compress, upwards.
    [[nodiscard]] int level() const { return m_level; }

private:
    Result<> deliverOldest();
    void adapt();

    Codec m_codec;
    Effort m_effort;
    ByteSink m_sink;
    int m_level;
    Clock::time_point m_adaptedAt = Clock::now();
    Clock::duration m_inSink{}; ///< Since then.
    qsizetype m_blockSize;
    QByteArray m_block;
    std::deque<std::future<QByteArray>> m_pending;
};

} // namespace td
