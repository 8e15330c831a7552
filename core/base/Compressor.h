#pragma once

#include "core/base/EnumNames.h"
#include "core/base/Result.h"

#include <deque>
#include <functional>
#include <future>

namespace td {

enum class Codec { None, Gzip, Zstd };
constexpr EnumNames<Codec, 3> kCodecNames{{"none", "gzip", "zstd"}};

/// Compresses a stream on several threads, as blocks that `zstd -d` and `gzip -d` read as one.
class Compressor
{
public:
    /// Takes the compressed blocks in order, on the caller's thread, and may block.
    using Sink = std::function<Result<>(const QByteArray &)>;

    enum class Effort {
        /// Works harder while the sink is the slower side, and less while it is not, down to
        /// merely wrapping the bytes.
        KeepUp,
        Usual,
    };

    Compressor(Codec codec, Effort effort, Sink sink);

    Result<> write(QByteArrayView bytes);
    /// Hands all that was written to the sink.
    Result<> flush();
    /// From 0, which does not compress, upwards.
    [[nodiscard]] int level() const { return m_level; }

private:
    Result<> submit();
    Result<> deliverOldest();

    Codec m_codec;
    Effort m_effort;
    Sink m_sink;
    int m_level;
    int m_lead = 0; ///< Blocks in a row that were ready early, or if negative, late.
    qsizetype m_blockSize;
    QByteArray m_block;
    std::deque<std::future<QByteArray>> m_pending;
};

} // namespace td
