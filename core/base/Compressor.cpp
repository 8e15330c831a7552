#include "core/base/Compressor.h"

#include "core/base/Owned.h"
#include "core/base/Units.h"

#include <QThread>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace td {
namespace {

using namespace std::chrono_literals;

// Blocks start small, so that the link is busy at once.
constexpr qsizetype kFirstBlock = 128 * kKiB;
constexpr qsizetype kLargestBlock = 4 * kMiB;
constexpr std::array kZstdLevels{-(1 << 17), -3, 1, 3, 5, 7};
constexpr std::array kGzipLevels{0, 1, 2, 4, 5, 6};
constexpr int kHighestLevel = int(kZstdLevels.size()) - 1;

QByteArray gzipBlock(const QByteArray &block, int level)
{
    constexpr int kGzipWindow = MAX_WBITS + 16;
    z_stream stream{};
    deflateInit2(&stream, level, Z_DEFLATED, kGzipWindow, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY);
    QByteArray packed(qsizetype(deflateBound(&stream, uLong(block.size()))), Qt::Uninitialized);
    stream.next_in = reinterpret_cast<const Bytef *>(block.constData());
    stream.avail_in = uInt(block.size());
    stream.next_out = reinterpret_cast<Bytef *>(packed.data());
    stream.avail_out = uInt(packed.size());
    deflate(&stream, Z_FINISH);
    packed.truncate(qsizetype(stream.total_out));
    deflateEnd(&stream);
    return packed;
}

QByteArray zstdBlock(const QByteArray &block, int level)
{
    QByteArray packed(qsizetype(ZSTD_compressBound(size_t(block.size()))), Qt::Uninitialized);
    const Owned<ZSTD_CCtx, ZSTD_freeCCtx> context(ZSTD_createCCtx());
    if (!context)
        return {};
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    const size_t size = ZSTD_compress2(context.get(), packed.data(), size_t(packed.size()),
                                       block.constData(), size_t(block.size()));
    packed.truncate(ZSTD_isError(size) ? 0 : qsizetype(size));
    return packed;
}

/// On photos and weights, the higher levels take ten times as long and gain nothing.
bool repaysEffort(const QByteArray &block)
{
    const QByteArray sample = block.mid(block.size() / 2, 64 * kKiB);
    return zstdBlock(sample, 1).size() < sample.size() * 85 / 100;
}

QByteArray packBlock(Codec codec, const QByteArray &block, int level)
{
    constexpr int kModestLevel = 2;
    if (level > kModestLevel && !repaysEffort(block))
        level = kModestLevel;
    return codec == Codec::Zstd ? zstdBlock(block, kZstdLevels.at(size_t(level)))
                                : gzipBlock(block, kGzipLevels.at(size_t(level)));
}

} // namespace

Compressor::Compressor(Codec codec, Effort effort, ByteSink sink)
    : m_codec(codec),
      m_effort(effort),
      m_sink(std::move(sink)),
      m_level(effort == Effort::Usual ? 3 : 2),
      m_blockSize(kFirstBlock)
{}

Result<> Compressor::write(QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        const qsizetype taken = std::min(bytes.size(), m_blockSize - m_block.size());
        m_block.reserve(m_blockSize);
        m_block.append(bytes.first(taken));
        bytes = bytes.sliced(taken);
        if (m_block.size() == m_blockSize)
            TD_CHECK(endBlock());
    }
    return {};
}

Result<> Compressor::flush()
{
    TD_CHECK(endBlock());
    while (!m_pending.empty())
        TD_CHECK(deliverOldest());
    return {};
}

Result<> Compressor::endBlock()
{
    static const auto kThreads = size_t(std::clamp(QThread::idealThreadCount(), 2, 6));
    if (m_block.isEmpty())
        return {};
    const QByteArray block = std::exchange(m_block, {});
    m_blockSize = std::min(m_blockSize * 2, kLargestBlock);
    if (m_codec == Codec::None)
        return m_sink(block);
    m_pending.push_back(std::async(std::launch::async, packBlock, m_codec, block, m_level));
    return m_pending.size() > kThreads ? deliverOldest() : Result<>();
}

Result<> Compressor::deliverOldest()
{
    const QByteArray packed = m_pending.front().get();
    m_pending.pop_front();
    if (packed.isEmpty()) {
        return Error{ErrorCode::Failed, Tr::tr("There is not enough memory to compress."),
                     Tr::tr("Close some programs and try again.")};
    }
    const auto start = Clock::now();
    TD_CHECK(m_sink(packed));
    m_inSink += Clock::now() - start;
    if (m_effort == Effort::KeepUp)
        adapt();
    return {};
}

void Compressor::adapt()
{
    const auto period = Clock::now() - m_adaptedAt;
    if (period < 500ms)
        return;
    // Smaller blocks help only while the sink is what everything waits for.
    if (m_inSink > period * 0.85)
        m_level = std::min(m_level + 1, kHighestLevel);
    else if (m_inSink < period * 0.5)
        m_level = std::max(m_level - 1, 0);
    m_adaptedAt += period;
    m_inSink = {};
}

} // namespace td
