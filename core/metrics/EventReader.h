#pragma once

#include <QByteArray>
#include <QString>

#include <functional>

namespace td {

struct Point
{
    qint64 step = 0;
    double value = 0;
    double time = 0; ///< When it was logged, in seconds since 1970.
};

/// Reads the scalars in an event file of PyTorch, TensorFlow or MindSpore, piece by piece.
class EventReader
{
public:
    /// Larger records hold pictures or graphs, and are passed over unread.
    static constexpr qint64 kLargestRecord = 1 << 20;

    /// `isCertain` is false for a lone number whose record does not say that it is a scalar.
    /// TensorFlow may say so only in a tag's first record.
    using Sink = std::function<void(const QString &tag, Point point, bool isCertain)>;

    /// The bytes that it is given begin at `offset`, which has to be the start of a record.
    explicit EventReader(qint64 offset = 0) : m_offset(offset) {}

    void take(QByteArrayView piece, const Sink &sink);

    /// Where the next reader has to begin: at a torn record, or beyond one that is passed over.
    [[nodiscard]] qint64 offset() const { return m_offset; }
    /// A record's length is wrong, so nothing after it can be found.
    [[nodiscard]] bool isLost() const { return m_isLost; }

private:
    qint64 m_offset;
    qint64 m_toSkip = 0;
    QByteArray m_pending;
    bool m_isLost = false;
};

/// The checksum that guards a record's length, and its contents.
quint32 maskedCrc32c(QByteArrayView bytes);

} // namespace td
