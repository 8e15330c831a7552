#include "core/metrics/Metrics.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Units.h"

#include <QDataStream>
#include <QIODevice>

namespace td {
namespace {

constexpr qint32 kMetricsVersion = 3;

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
    stream << kMetricsVersion << metrics.isFinal << metrics.usesWandb
           << qint32(metrics.files.size());
    for (const auto &[path, file] : metrics.files.asKeyValueRange()) {
        stream << path << file.stamp.size << file.stamp.modifiedNs << file.offset << file.tail
               << file.lines.header << file.lines.rows << qint32(file.parameters.size());
        for (const auto &[name, value] : file.parameters)
            stream << name << value;
    }
    stream << qint32(metrics.scalars.series.size());
    const Point none{0, qQNaN()};
    for (const auto &[key, series] : metrics.scalars.series.asKeyValueRange()) {
        stream << key.folder << key.tag << key.file << series.stride << series.passed
               << qint32(series.points.size());
        for (const Point &point :
             series.points + QList{series.lowest.value_or(none), series.highest.value_or(none)})
            stream << point.step << point.value << point.time;
    }
    std::ignore = writeAtomically(metricsPath(run), bytes);
}

QMap<QString, FileStamp> parseStamps(const QByteArray &output)
{
    QMap<QString, FileStamp> stamps;
    const QStringList lines = QString::fromUtf8(output).split(u'\n');
    // The last is empty, or was cut off. find prints ten decimals, of which the last is always 0.
    for (const QString &line : lines.first(lines.size() - 1)) {
        stamps.insert(line.section(u' ', 2),
                      {line.section(u' ', 0, 0).toLongLong(),
                       line.section(u' ', 1, 1).remove(u'.').left(19).toLongLong()});
    }
    return stamps;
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
    stream >> metrics.isFinal >> metrics.usesWandb;
    for (qint32 left = number(); left > 0 && isGood(); --left) {
        QString path;
        stream >> path;
        RunMetrics::File &file = metrics.files[path];
        stream >> file.stamp.size >> file.stamp.modifiedNs >> file.offset >> file.tail >>
            file.lines.header >> file.lines.rows;
        for (qint32 count = number(); count > 0 && isGood(); --count) {
            Variable &parameter = file.parameters.emplace_back();
            stream >> parameter.name >> parameter.value;
        }
    }
    for (qint32 left = number(); left > 0 && isGood(); --left) {
        Scalars::Key key;
        stream >> key.folder >> key.tag >> key.file;
        Series &series = metrics.scalars.series[key];
        stream >> series.stride >> series.passed;
        const qint32 count = number();
        if (count < 1 || count > Series::kMostPoints + 1 || series.stride < 1)
            return {};
        series.points.resize(count + 2); // The extremes follow them.
        for (Point &point : series.points)
            stream >> point.step >> point.value >> point.time;
        series.noteExtreme(series.points.takeLast());
        series.noteExtreme(series.points.takeLast());
    }
    return isGood() ? metrics : RunMetrics();
}

Result<bool> refreshMetrics(Host &host, const Run &run, RunMetrics &metrics, const Context &context)
{
    if (run.isQueuedTrial())
        return false;
    const QString copied = run.outputsFolder() == run.workingFolder()
                               ? run.launchFolder() + u"/snapshot-files"_s
                               : QString();
    TD_TRY(listed,
           host.run(Command::script(Script::load("metrics-list"), {run.outputsFolder(), copied}),
                    context));
    const auto read = [&](const QString &path, qint64 offset, qint64 size) -> Result<QByteArray> {
        TD_TRY(exit, host.run(Command::script(kReadRange,
                                              {run.outputsFolder(), path, QString::number(offset),
                                               QString::number(size)}),
                              context));
        return exit.output;
    };
    // A trial can seem removed while the list has its folder, but not yet its place in the queue.
    const bool isFinal = run.record.trial ? run.ending().has_value()
                                          : !run.isAlive() && run.state() != RunState::NotStarted;
    // A trial's files move at its end, and may have been missed at that moment.
    if (isFinal && !metrics.isFinal && run.record.trial)
        metrics = {};
    TD_TRY(hasChanged, readMetricFiles(parseStamps(listed.output), isFinal, metrics, read));
    if (std::exchange(metrics.isFinal, isFinal) != isFinal || hasChanged)
        cacheMetrics(run, metrics);
    return hasChanged;
}

Result<RunMetrics> readMetrics(Host &host, const Run &run, const Context &context)
{
    RunMetrics metrics = cachedMetrics(run);
    if (!metrics.isFinal || run.isAlive())
        TD_CHECK(refreshMetrics(host, run, metrics, context));
    return metrics;
}

Error explainNoCurves(const Run &run, const RunMetrics &metrics)
{
    if (run.state() == RunState::Waiting || run.state() == RunState::NotStarted)
        return {ErrorCode::NotFound, Tr::tr("The run has not started yet."),
                Tr::tr("Its curves show up here once it logs some.")};
    QString remedy = Tr::tr(
        "Curves come from TensorBoard's event files, from CSV and JSON Lines files with a column "
        "such as step or epoch, and from trainer_state.json.");
    if (metrics.usesWandb)
        remedy += u' ' + Tr::tr("The code logs to W&B, whose files are not read. Switch its logger "
                                "to TensorBoard or CSV.");
    else if (run.outputsFolder() != run.workingFolder() && !run.record.outputsAt.isEmpty())
        remedy += u' ' + Tr::tr("The code has to write them below %1.").arg(run.record.outputsAt);
    QStringList tried = metrics.files.keys();
    tried.removeIf([](const QString &path) { return path.endsWith(u".yaml"); });
    if (!tried.isEmpty())
        return {ErrorCode::NotFound,
                Tr::tr("No numbers with steps were found in %1.").arg(tried.mid(0, 3).join(u", ")),
                remedy};
    return {ErrorCode::NotFound,
            run.isAlive() ? Tr::tr("The run has not written a file with metrics yet.")
                          : Tr::tr("The run has written no file with metrics."),
            remedy};
}

} // namespace td
