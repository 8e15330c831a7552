#include "core/runtime/docker/LogCursor.h"

#include <QByteArrayView>

namespace td {
namespace {

constexpr QByteArrayView kStampShape = "0000-00-00T00:00:00.000000000Z ";
constexpr qsizetype kRememberedStamps = 1000;

/// Whether `text` is a stamp, as far as it goes.
bool fitsStamp(QByteArrayView text)
{
    for (qsizetype index = 0; index < std::min(text.size(), kStampShape.size()); ++index) {
        const bool isDigit = text[index] >= '0' && text[index] <= '9';
        if ((isDigit ? '0' : text[index]) != kStampShape[index])
            return false;
    }
    return true;
}

} // namespace

QByteArray LogCursor::take(const QByteArray &piece)
{
    m_pending += piece;
    QByteArray fresh;
    while (!m_pending.isEmpty()) {
        const qsizetype lineEnd = m_pending.indexOf('\n') + 1;
        if (m_stamp.isEmpty() && !fitsStamp(m_pending)) {
            if (lineEnd == 0)
                break;
            m_complaints = (m_complaints + m_pending.left(lineEnd)).right(4096);
            m_pending.remove(0, lineEnd);
        } else if (m_stamp.isEmpty()) {
            if (m_pending.size() < kStampShape.size())
                break;
            m_stamp = m_pending.left(kStampShape.size());
        } else if (lineEnd > 0) {
            fresh += deliver(m_pending.left(lineEnd));
            m_pending.remove(0, lineEnd);
            m_stamp.clear();
        } else {
            // Docker cuts a long line every 16 KiB and repeats the stamp, which may have begun.
            qsizetype held = std::min(m_pending.size(), m_stamp.size() - 1);
            while (!m_pending.endsWith(m_stamp.left(held)))
                --held;
            fresh += deliver(m_pending.chopped(held));
            m_pending = m_pending.right(held);
            break;
        }
    }
    return fresh;
}

QByteArray LogCursor::finish()
{
    return m_stamp.isEmpty() ? QByteArray() : deliver(std::exchange(m_pending, {}));
}

QByteArray LogCursor::deliver(QByteArray text)
{
    text.replace(m_stamp, QByteArray());
    if (const auto skip = m_toSkip.find(m_stamp); skip != m_toSkip.end()) {
        const qsizetype skipped = std::min(*skip, text.size());
        *skip -= skipped;
        text.remove(0, skipped);
    }
    m_given[m_stamp] += text.size();
    if (m_given.size() > kRememberedStamps)
        m_given.erase(m_given.begin());
    return text;
}

QByteArray LogCursor::resume()
{
    m_pending.clear();
    m_stamp.clear();
    m_complaints.clear();
    m_toSkip = m_given;
    return m_given.isEmpty() ? QByteArray() : m_given.firstKey().trimmed();
}

} // namespace td
