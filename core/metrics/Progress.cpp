#include "core/metrics/Progress.h"

#include "core/base/Text.h"
#include "core/base/Units.h"

#include <QRegularExpression>

namespace td {
namespace {

QRegularExpressionMatch lastCount(const QRegularExpression &pattern, const QString &text)
{
    QRegularExpressionMatch last;
    for (const QRegularExpressionMatch &match : pattern.globalMatch(text)) {
        if (const qint64 total = match.captured(2).toLongLong();
            total > 0 && match.captured(1).toLongLong() <= total)
            last = match;
    }
    return last;
}

double shareOfCount(const QRegularExpressionMatch &count)
{
    return count.captured(1).toDouble() / count.captured(2).toDouble();
}

std::chrono::seconds secondsOfClock(const QString &clock)
{
    qint64 seconds = 0;
    for (const QString &part : clock.split(u':').mid(0, 3))
        seconds = seconds * 60 + part.toInt();
    return std::chrono::seconds(seconds);
}

} // namespace

QString Progress::toText() const
{
    QStringList parts{stage};
    if (share)
        parts.append(Tr::tr("%1%").arg(int(*share * 100)));
    if (left)
        parts.append(Tr::tr("about %1 left").arg(formatDuration(*left)));
    parts.removeAll(QString());
    return parts.join(u", ");
}

Progress progressOf(const QByteArray &logEnding, std::chrono::seconds elapsed, bool hasResumed)
{
    // The second form is YOLO's, whose lines begin with the epoch and the memory in use.
    static const QRegularExpression epochs(
        uR"((?im)(?|\bepoch[\s:\[]{0,3}(\d+)\s*(?:/|of)\s*(\d+)|^\s*(\d+)/(\d+)\s+[\d.]+G\b))"_s);
    static const QRegularExpression steps(
        uR"((?i)\b(?:step|iter|iteration)[\s:\[]{0,3}(\d+)\s*(?:/|of)\s*(\d+))"_s);
    static const QRegularExpression bars(uR"((\d+)/(\d+) \[([\d:]+)<([\d:]+))"_s);
    const QString log = withoutControls(QString::fromUtf8(logEnding)).replace(u'\r', u'\n');
    Progress progress;
    if (const auto epoch = lastCount(epochs, log); epoch.hasMatch()) {
        progress = {Tr::tr("epoch %1 of %2").arg(epoch.captured(1), epoch.captured(2)),
                    shareOfCount(epoch)};
    } else if (const auto step = lastCount(steps, log);
               step.hasMatch() && !log.contains(u"epoch", Qt::CaseInsensitive)) {
        progress = {Tr::tr("step %1 of %2").arg(step.captured(1), step.captured(2)),
                    shareOfCount(step)};
    } else if (const auto bar = lastCount(bars, log); bar.hasMatch()) {
        // A bar that is much younger than the run stands for one epoch, or for a validation.
        const QString line = log.left(bar.capturedStart()).section(u'\n', -1);
        if (secondsOfClock(bar.captured(3)) * 2 >= elapsed &&
            !line.contains(u"epoch", Qt::CaseInsensitive))
            return {Tr::tr("step %1 of %2").arg(bar.captured(1), bar.captured(2)),
                    shareOfCount(bar), secondsOfClock(bar.captured(4))};
    }
    if (const double share = progress.share.value_or(0); share > 0 && share < 1 && !hasResumed)
        progress.left =
            std::chrono::seconds(qRound64(double(elapsed.count()) * (1 - share) / share));
    return progress;
}

} // namespace td
