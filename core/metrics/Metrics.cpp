#include "core/metrics/Metrics.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Units.h"

#include <QDataStream>
#include <QIODevice>

namespace td {
namespace {

constexpr qint32 kMetricsVersion = 2;

// MindSpore's files end in _MS.
constexpr const char *kListEventFiles = R"sh(cd -- "$1" 2>/dev/null || exit 0
find . -type f \( -name '*tfevents*' -o -name '*summary*_MS' \) -readable -printf '%s %P\0' | head -c 1000000)sh";
constexpr const char *kReadRange =
    R"(exec dd if="$1/$2" bs=256K iflag=fullblock,skip_bytes,count_bytes,nofollow skip="$3" count="$4" status=none)";

QString metricsPath(const Run &run)
{
    const QString identity = run.record.hostId + u' ' + run.folder;
    return cacheFolder(u"metrics"_s) + u'/' + sha256Hex(identity.toUtf8()).left(32);
}

void cacheMetrics(const Run &run, const RunMetrics &metrics)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setVersion(QDataStream::Qt_6_0);
    stream << kMetricsVersion << metrics.isFinal << qint32(metrics.files.size());
    for (const auto &[path, file] : metrics.files.asKeyValueRange())
        stream << path << file.size << file.offset;
    stream << qint32(metrics.scalars.series.size());
    for (const auto &[key, series] : metrics.scalars.series.asKeyValueRange()) {
        stream << key.folder << key.tag << series.stride << series.passed
               << qint32(series.points.size());
        for (const Point &point : series.points)
            stream << point.step << point.value << point.time;
    }
    std::ignore = writeAtomically(metricsPath(run), bytes);
}

/// Reads at most a stretch, so that a record that is passed over is mostly not fetched either.
Result<> readStretch(const RangeReader &read, const QString &path, qint64 size, RunMetrics &metrics)
{
    constexpr qint64 kStretch = 4 * EventReader::kLargestRecord;
    RunMetrics::File &file = metrics.files[path];
    const qint64 count = std::min(size - file.offset, kStretch);
    const qint64 end = file.offset + count;
    TD_TRY(bytes, read(path, file.offset, count));
    EventReader reader(file.offset);
    const QString folder = path.section(u'/', 0, -2);
    reader.take(bytes, [&](const QString &tag, Point point, bool isCertain) {
        metrics.scalars.add({folder, tag}, point, isCertain);
    });
    const bool isThrough =
        end == size || reader.offset() == file.offset || reader.offset() >= size || reader.isLost();
    file = {isThrough ? size : file.size, reader.isLost() ? -1 : reader.offset()};
    return {};
}

} // namespace

RunMetrics cachedMetrics(const Run &run)
{
    QDataStream stream(readSmallFile(metricsPath(run), 64 * kMiB).value_or(QByteArray()));
    stream.setVersion(QDataStream::Qt_6_0);
    const auto number = [&stream] {
        qint32 value = 0;
        stream >> value;
        return value;
    };
    const auto isGood = [&stream] { return stream.status() == QDataStream::Ok; };
    if (number() != kMetricsVersion)
        return {};
    RunMetrics metrics;
    stream >> metrics.isFinal;
    for (qint32 left = number(); left > 0 && isGood(); --left) {
        QString path;
        stream >> path;
        stream >> metrics.files[path].size >> metrics.files[path].offset;
    }
    for (qint32 left = number(); left > 0 && isGood(); --left) {
        Scalars::Key key;
        stream >> key.folder >> key.tag;
        Series &series = metrics.scalars.series[key];
        stream >> series.stride >> series.passed;
        const qint32 count = number();
        if (count < 1 || count > Series::kMostPoints + 1 || series.stride < 1)
            return {};
        series.points.resize(count);
        for (Point &point : series.points)
            stream >> point.step >> point.value >> point.time;
    }
    return isGood() ? metrics : RunMetrics();
}

Result<bool> readEventFiles(const QMap<QString, qint64> &sizes, RunMetrics &metrics,
                            const RangeReader &read)
{
    bool hasChanged = std::ranges::any_of(metrics.files.keys(), [&](const QString &path) {
        return sizes.value(path, -1) < metrics.files[path].size;
    });
    if (hasChanged) // One was deleted or begun anew.
        metrics = {};
    for (const auto &[path, size] : sizes.asKeyValueRange()) {
        for (RunMetrics::File &file = metrics.files[path]; file.size != size; hasChanged = true) {
            if (file.offset < 0 || file.offset >= size)
                file.size = size;
            else
                TD_CHECK(readStretch(read, path, size, metrics));
        }
    }
    return hasChanged;
}

Result<bool> refreshMetrics(Host &host, const Run &run, RunMetrics &metrics, const Context &context)
{
    TD_TRY(listed, host.run(Command::script(kListEventFiles, {run.outputsFolder()}), context));
    QMap<QString, qint64> sizes;
    for (const QString &line :
         QString::fromUtf8(listed.output).split(QChar::Null, Qt::SkipEmptyParts))
        sizes.insert(line.section(u' ', 1), line.section(u' ', 0, 0).toLongLong());

    const auto read = [&](const QString &path, qint64 offset, qint64 size) -> Result<QByteArray> {
        TD_TRY(exit, host.run(Command::script(kReadRange,
                                              {run.outputsFolder(), path, QString::number(offset),
                                               QString::number(size)}),
                              context));
        return exit.output;
    };
    TD_TRY(hasChanged, readEventFiles(sizes, metrics, read));
    const bool isFinal = !run.isAlive() && run.state() != RunState::NotStarted;
    if (std::exchange(metrics.isFinal, isFinal) != isFinal || hasChanged)
        cacheMetrics(run, metrics);
    return hasChanged;
}

} // namespace td
