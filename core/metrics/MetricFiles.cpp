#include "core/metrics/MetricFiles.h"

#include "core/base/Units.h"

#include <QRegularExpression>

namespace td {
namespace {

enum class MetricFormat { None, Events, Csv, JsonLines, TrainerState, Parameters };

/// metrics-list.sh has the same names.
MetricFormat formatOfPath(const QString &path)
{
    static const QRegularExpression jsonLines(
        uR"(\.(jsonl|ndjson|log\.json)\z|\A(scalars\.json|metrics\.json|log\.txt)\z)"_s);
    static const QRegularExpression parameters(
        uR"((\A|/)(hparams|args|opt|\.hydra/config)\.yaml\z)"_s);
    const QString name = path.section(u'/', -1);
    if (name.contains(u"tfevents") || (name.contains(u"summary") && name.endsWith(u"_MS")))
        return MetricFormat::Events;
    if (name == u"trainer_state.json")
        return MetricFormat::TrainerState;
    if (name.endsWith(u".csv"))
        return MetricFormat::Csv;
    if (name.contains(jsonLines))
        return MetricFormat::JsonLines;
    return path.contains(parameters) ? MetricFormat::Parameters : MetricFormat::None;
}

bool suggestsMetrics(const QString &path)
{
    static const QRegularExpression words(
        u"(?i)metric|result|log|history|progress|scalar|stats|loss|score"_s);
    return path.section(u'/', -1).contains(words);
}

/// Of files that repeat each other, only the newest is read.
QMap<QString, FileStamp> chooseMetricFiles(const QMap<QString, FileStamp> &listed)
{
    constexpr qsizetype kMostLineFiles = 50;
    static const QRegularExpression save(uR"((?<![^/])checkpoint-\d+/)"_s);
    QMap<QString, FileStamp> chosen;
    QHash<QString, QString> newest;
    QStringList lineFiles;
    for (const auto &[path, stamp] : listed.asKeyValueRange()) {
        const MetricFormat format = formatOfPath(path);
        if (format == MetricFormat::Events) {
            chosen.insert(path, stamp);
        } else if (format == MetricFormat::Csv || format == MetricFormat::JsonLines) {
            lineFiles.append(path);
        } else if (format != MetricFormat::None) {
            QString &known =
                newest[format == MetricFormat::TrainerState ? QString(path).remove(save)
                                                            : path.section(u'/', -1)];
            if (known.isEmpty() || std::pair(stamp.modifiedNs, stamp.size) >=
                                       std::pair(listed[known].modifiedNs, listed[known].size))
                known = path;
        }
    }
    std::ranges::stable_partition(lineFiles, suggestsMetrics);
    for (const QString &path : lineFiles.mid(0, kMostLineFiles) + newest.values())
        chosen.insert(path, listed[path]);
    return chosen;
}

/// Reads at most a stretch, so that a record that is passed over is mostly not fetched either.
Result<> readEventStretch(const RangeReader &read, const QString &path, qint64 size,
                          RunMetrics &metrics)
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
    file = {isThrough ? FileStamp{size} : file.stamp, reader.isLost() ? -1 : reader.offset()};
    return {};
}

Result<bool> readEvents(const RangeReader &read, const QString &path, qint64 size,
                        RunMetrics &metrics)
{
    bool hasChanged = false;
    for (RunMetrics::File &file = metrics.files[path]; file.stamp.size != size; hasChanged = true) {
        if (file.offset < 0 || file.offset >= size)
            file.stamp.size = size;
        else
            TD_CHECK(readEventStretch(read, path, size, metrics));
    }
    return hasChanged;
}

PointSink sinkOfFile(const QString &path, Scalars &scalars)
{
    return [&scalars, path, folder = path.section(u'/', 0, -2)](const QString &tag, Point point) {
        scalars.add({folder, tag, path}, point, true);
    };
}

/// Lightning writes its file anew whenever a column is added, so the text before the offset is
/// checked.
Result<> readLines(const RangeReader &read, const QString &path, qint64 size, bool hasEnded,
                   RunMetrics &metrics)
{
    constexpr qsizetype kTail = 256;
    constexpr qint64 kFirstLook = 256 * kKiB;
    RunMetrics::File &file = metrics.files[path];
    const auto startOver = [&] {
        metrics.scalars.removeThoseOf(path);
        file = {};
    };
    if (file.offset > 0 && size <= file.offset)
        startOver();
    const PointSink sink = sinkOfFile(path, metrics.scalars);
    while (file.offset >= 0 && file.offset < size) {
        const qint64 wanted =
            std::min(size - file.offset, file.offset == 0 ? kFirstLook : 4 * kMiB);
        TD_TRY(bytes, read(path, file.offset - file.tail.size(), file.tail.size() + wanted));
        if (!bytes.startsWith(file.tail)) {
            startOver();
            continue;
        }
        QByteArray lines = bytes.mid(file.tail.size());
        const bool isAtEnd = file.offset + wanted == size;
        if (!isAtEnd || !hasEnded)
            lines.truncate(lines.lastIndexOf('\n') + 1);
        file.lines.countsRows = suggestsMetrics(path);
        const bool hasCurves = formatOfPath(path) == MetricFormat::Csv
                                   ? file.lines.takeCsv(lines, sink)
                                   : file.lines.takeJsonLines(lines, sink);
        file.tail = (file.tail + lines).right(kTail);
        file.offset = hasCurves && (isAtEnd || !lines.isEmpty()) ? file.offset + lines.size() : -1;
        if (isAtEnd)
            break;
    }
    return {};
}

Result<> readWholeFile(const RangeReader &read, const QString &path, qint64 size,
                       RunMetrics &metrics)
{
    const bool hasCurves = formatOfPath(path) == MetricFormat::TrainerState;
    TD_TRY(text, size > (hasCurves ? 64 * kMiB : kMiB) ? QByteArray() : read(path, 0, size));
    metrics.files[path].offset = size;
    metrics.scalars.removeThoseOf(path);
    if (hasCurves)
        readTrainerState(text, sinkOfFile(path, metrics.scalars));
    else
        metrics.files[path].parameters = readParameterFile(text);
    return {};
}

/// Gives whether a file has gone, or an event file was begun anew.
bool forgetLostFiles(const QMap<QString, FileStamp> &chosen, RunMetrics &metrics)
{
    bool hasLost = false;
    bool hasLostEvents = false;
    for (const QString &path : metrics.files.keys()) {
        if (formatOfPath(path) == MetricFormat::Events) {
            hasLostEvents =
                hasLostEvents || chosen.value(path, {-1}).size < metrics.files[path].stamp.size;
        } else if (!chosen.contains(path)) {
            metrics.scalars.removeThoseOf(path);
            hasLost = metrics.files.remove(path) > 0;
        }
    }
    if (hasLostEvents) // The files of one folder share their series.
        metrics = {};
    return hasLost || hasLostEvents;
}

} // namespace

Digest RunMetrics::digest() const
{
    Digest digest = digestOf(scalars);
    QSet<QString> names;
    for (const File &file : files) {
        for (const Variable &parameter : file.parameters) {
            if (!names.contains(parameter.name))
                digest.parameters.append(parameter);
            names.insert(parameter.name);
        }
    }
    return digest;
}

Result<bool> readMetricFiles(const QMap<QString, FileStamp> &listed, bool hasEnded,
                             RunMetrics &metrics, const RangeReader &read)
{
    const QMap<QString, FileStamp> chosen = chooseMetricFiles(listed);
    bool hasChanged = forgetLostFiles(chosen, metrics);
    metrics.usesWandb = !listed.keys().filter(u".wandb"_s).isEmpty();
    // The names of event files hold the time, so they are read in the order of writing.
    for (const auto &[path, stamp] : chosen.asKeyValueRange()) {
        const MetricFormat format = formatOfPath(path);
        if (format == MetricFormat::Events) {
            TD_TRY(hasGained, readEvents(read, path, stamp.size, metrics));
            hasChanged = hasChanged || hasGained;
            continue;
        }
        RunMetrics::File &file = metrics.files[path];
        if (file.stamp == stamp && (!hasEnded || file.offset < 0 || file.offset >= stamp.size))
            continue;
        TD_CHECK(format == MetricFormat::Csv || format == MetricFormat::JsonLines
                     ? readLines(read, path, stamp.size, hasEnded, metrics)
                     : readWholeFile(read, path, stamp.size, metrics));
        file.stamp = stamp;
        hasChanged = true;
    }
    return hasChanged;
}

} // namespace td
