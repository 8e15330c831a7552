#include "core/usage/CacheUse.h"

#include "core/run/RunShell.h"

#include <QRegularExpression>

namespace td {

Result<CacheUse> readCacheUse(Machine &machine, const Run &run, const Context &context)
{
    const Command list = Command::script(Script::load("dataset-cache"), {"list"});
    TD_TRY(exit,
           finishProcess(startInRun(machine, run, list, StreamMode::Plain, context), context));
    if (!exit.ok())
        return commandFailed(list, exit, Tr::tr("The cache server does not answer."));
    return parseCacheUse(exit.output);
}

CacheUse parseCacheUse(const QByteArray &listing)
{
    // Session, cache, rows in memory, rows on disk, bytes of a row. Nothing is spelt n/a.
    static const QRegularExpression line(
        uR"(^ *(\d{1,10}) +(?:\d+|n/a) +(\d{1,10}|n/a) +(\d{1,10}|n/a) +(\d{1,10}|n/a)\b)"_s,
        QRegularExpression::MultilineOption);
    constexpr double kMostBytes = 1e18;
    CacheUse use;
    double bytes = 0;
    for (const auto &match : line.globalMatch(QString::fromUtf8(listing.left(1 << 16)))) {
        const qint64 rows = match.captured(2).toLongLong() + match.captured(3).toLongLong();
        if (use.session.isEmpty())
            use.session = match.captured(1);
        use.rows += rows;
        bytes += double(rows) * match.captured(4).toDouble();
    }
    use.bytes = qint64(std::min(bytes, kMostBytes));
    return use;
}

} // namespace td
