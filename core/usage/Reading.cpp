#include "core/usage/Reading.h"

#include "core/base/Tr.h"
#include "core/base/Units.h"

namespace td::usage {
namespace {

/// Reads blocks in all, blocks free, blocks that an ordinary account may use, and their size.
std::optional<Usage> usageIn(const QString &line)
{
    const auto number = [&line](int at) { return line.section(u' ', at, at).toDouble(); };
    const double used = (number(0) - number(1)) * number(3);
    const double size = used + number(2) * number(3);
    if (!(used >= 0 && size > 0 && size >= used && size < 1e18))
        return {};
    return Usage{qint64(used), qint64(size)};
}

} // namespace

QString Usage::toText() const
{
    return Tr::tr("%1 of %2").arg(formatBytes(used), formatBytes(size));
}

Reading parseReading(const KeyedLines &said, qint64 memoryLimit, const QStringList &datasets)
{
    Reading reading{.cpuMicroseconds = said.number("usage_usec"),
                    .shm = usageIn(said.first("shm")),
                    .outputs = usageIn(said.first("outputs")),
                    .overlay = usageIn(said.first("overlay"))};
    if (const auto nanoseconds = said.number("usage_nsec"))
        reading.cpuMicroseconds = *nanoseconds / 1000;
    if (auto used = said.number("memory")) {
        for (const char *cache : {"active_file", "inactive_file"})
            *used -= std::min(*used, said.number(cache).value_or(0));
        const qint64 ram = std::min(said.number("ram").value_or(0), kGiB * kMiB) * kKiB;
        reading.memory = Usage{*used, memoryLimit > 0 ? memoryLimit : ram};
    }
    for (const QString &mount : said.all("mount")) {
        const QString path = mount.section(u' ', 0, 0).replace(u"\\040"_s, u" "_s);
        if (datasets.contains(path))
            reading.datasets.append({path, mount.section(u' ', 1)});
    }
    for (const QString &row : said.all("gpu")) {
        const QStringList cells = row.split(u',');
        const auto cell = [&cells](int at, qint64 unit) {
            bool isNumber = false;
            const int number = cells.value(at).toInt(&isNumber);
            return isNumber ? std::optional(number * unit) : std::nullopt;
        };
        reading.gpus.append({.index = cells[0].toInt(),
                             .memoryUsed = cell(1, kMiB),
                             .memoryTotal = cell(2, kMiB),
                             .load = cell(3, 1)});
    }
    return reading;
}

void deriveCores(Reading &reading, const Reading &before)
{
    if (!before.cpuMicroseconds || !reading.cpuMicroseconds || reading.time <= before.time)
        return;
    const double spent = (double(*reading.cpuMicroseconds) - double(*before.cpuMicroseconds)) / 1e6;
    reading.cores = std::max(spent / (reading.time - before.time), 0.0);
}

QList<Reading> parseHistory(const QByteArray &text, const QDateTime &began, qint64 memoryLimit)
{
    QList<Reading> readings;
    for (QByteArray line : text.split('\n')) {
        // A line that does not end like a sample was cut short, as by a full disk.
        const KeyedLines said(line.endsWith(';') ? line.replace(';', '\n') : QByteArray());
        const double time =
            double(said.number("time").value_or(0)) - double(began.toSecsSinceEpoch());
        if (time < 0 || (!readings.isEmpty() && time <= readings.last().time))
            continue;
        Reading reading = parseReading(said, memoryLimit, {});
        reading.time = time;
        if (!readings.isEmpty())
            deriveCores(reading, readings.last());
        readings.append(reading);
    }
    return readings;
}

} // namespace td::usage
