#include "core/base/Units.h"

#include <QLocale>
#include <QRegularExpression>

namespace td {

using namespace std::chrono_literals;

std::optional<qint64> parseSize(const QString &text)
{
    static const QRegularExpression pattern(
        uR"(\A([0-9]{1,18})(\.[0-9]{1,9})?\s*(?:([kmgt])i?)?b?\z)"_s,
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    const auto match = pattern.match(text.trimmed().toLower());
    if (!match.hasMatch())
        return {};
    const QString prefix = match.captured(3);
    const qint64 unit = qint64(1) << (prefix.isEmpty() ? 0 : 10 * (u"kmgt"_s.indexOf(prefix) + 1));
    const qint64 whole = match.captured(1).toLongLong();
    if (whole >= std::numeric_limits<qint64>::max() / unit)
        return {};
    return whole * unit + qint64(match.captured(2).toDouble() * double(unit));
}

QString sizeSpelling(qint64 bytes)
{
    QString suffix;
    for (const QChar next : QStringView(u"kmg")) {
        if (bytes == 0 || bytes % kKiB != 0)
            break;
        bytes /= kKiB;
        suffix = next;
    }
    return QString::number(bytes) + suffix;
}

QString formatBytes(qint64 bytes)
{
    return QLocale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

QString formatDuration(std::chrono::seconds duration)
{
    const qint64 seconds = std::max<qint64>(duration.count(), 0);
    if (duration < 1min)
        return Tr::tr("%1 s").arg(seconds);
    if (duration < 1h)
        return Tr::tr("%1 min %2 s").arg(seconds / 60).arg(seconds % 60);
    return Tr::tr("%1 h %2 min").arg(seconds / 3600).arg(seconds / 60 % 60);
}

void RateMeter::add(ByteProgress progress, Clock::time_point now)
{
    if (!m_samples.empty() && progress.done < m_samples.back().progress.done)
        reset();
    m_samples.push_back({now, progress});
    while (m_samples.size() > 2 && now - m_samples.front().time > 5s)
        m_samples.pop_front();
}

std::optional<double> RateMeter::bytesPerSecond() const
{
    if (m_samples.empty())
        return {};
    const std::chrono::duration<double> span = m_samples.back().time - m_samples.front().time;
    const qint64 moved = m_samples.back().progress.done - m_samples.front().progress.done;
    if (span < 200ms || moved == 0)
        return {};
    return double(moved) / span.count();
}

QString RateMeter::describe() const
{
    if (m_samples.empty())
        return {};
    const auto [done, total] = m_samples.back().progress;
    const auto rate = bytesPerSecond();
    if (!rate)
        return Tr::tr("%1 of %2").arg(formatBytes(done), formatBytes(total));
    const std::chrono::seconds left(qint64(double(total - done) / *rate) + 1);
    return Tr::tr("%1 of %2, %3/s, %4 left")
        .arg(formatBytes(done), formatBytes(total), formatBytes(qint64(*rate)),
             formatDuration(left));
}

} // namespace td
