#include "core/base/Bytes.h"

#include "core/base/Units.h"

#include <condition_variable>
#include <future>

namespace td {
namespace {

/// Hands bytes from one thread to another, and makes the first wait when it is full.
class ByteQueue
{
public:
    /// False once it is closed.
    bool put(QByteArray piece)
    {
        constexpr size_t kCapacity = 48;
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_closed || m_pieces.size() < kCapacity; });
        m_pieces.push_back(std::move(piece));
        m_changed.notify_all();
        return !m_closed;
    }

    /// Empty once it is closed and drained.
    QByteArray take()
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_closed || !m_pieces.empty(); });
        if (m_pieces.empty())
            return {};
        QByteArray piece = std::move(m_pieces.front());
        m_pieces.pop_front();
        m_changed.notify_all();
        return piece;
    }

    void close()
    {
        const std::lock_guard lock(m_mutex);
        m_closed = true;
        m_changed.notify_all();
    }

private:
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<QByteArray> m_pieces;
    bool m_closed = false;
};

} // namespace

Result<> overlap(const std::function<Result<>(const ByteSink &)> &produce, const ByteSink &consume)
{
    ByteQueue queue;
    auto producer = std::async(std::launch::async, [&] {
        QByteArray gathered;
        Result<> produced = produce([&](const QByteArray &piece) -> Result<> {
            gathered += piece;
            if (gathered.size() >= 256 * kKiB && !queue.put(std::exchange(gathered, {})))
                return Error::cancelled();
            return {};
        });
        queue.put(gathered);
        queue.close();
        return produced;
    });
    Result<> consumed = drain([&]() -> Result<QByteArray> { return queue.take(); }, consume);
    queue.close();
    Result<> produced = producer.get();
    return consumed ? produced : consumed;
}

Result<> drain(const ByteSource &source, const ByteSink &sink)
{
    for (;;) {
        TD_TRY(piece, source());
        if (piece.isEmpty())
            return {};
        TD_CHECK(sink(piece));
    }
}

Result<QByteArray> collect(const ByteSource &source, qint64 limit)
{
    QByteArray all;
    TD_CHECK(drain(source, [&](const QByteArray &piece) -> Result<> {
        all += piece;
        if (all.size() <= limit)
            return {};
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("A part of the archive is longer than the %1 that Traindock reads.")
                         .arg(formatBytes(limit)),
                     Tr::tr("Check that it is the right file.")};
    }));
    return all;
}

ByteSource sourceOf(QByteArray bytes)
{
    return [unread = std::move(bytes)]() mutable -> Result<QByteArray> {
        return std::exchange(unread, {});
    };
}

} // namespace td
