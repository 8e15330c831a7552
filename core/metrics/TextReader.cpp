#include "core/metrics/TextReader.h"

#include "core/project/Yaml.h"

#include <QRegularExpression>

#include <cmath>

namespace td {
namespace {

using NumberRow = QList<std::pair<QString, double>>;

qsizetype findColumn(const QStringList &columns, const QStringList &names)
{
    for (const QString &name : names) {
        for (qsizetype index = 0; index < columns.size(); ++index) {
            if (columns[index].compare(name, Qt::CaseInsensitive) == 0)
                return index;
        }
    }
    return -1;
}

qsizetype findStepColumn(const QStringList &columns)
{
    static const QStringList names =
        u"step global_step _step steps iteration iter total_timesteps time/total_timesteps epoch episode"_s
            .split(u' ');
    return findColumn(columns, names);
}

qsizetype findTimeColumn(const QStringList &columns)
{
    static const QStringList names{u"wall_time"_s, u"wall time"_s, u"timestamp"_s, u"_timestamp"_s,
                                   u"time"_s};
    return findColumn(columns, names);
}

/// False if the row has no step, and there is no other.
bool takeRow(const NumberRow &row, std::optional<qint64> otherStep, const PointSink &sink)
{
    constexpr double kLargestStep = 1e18;
    QStringList names;
    for (const auto &cell : row)
        names.append(cell.first);
    const qsizetype step = findStepColumn(names);
    const qsizetype time = findTimeColumn(names);
    if (step < 0 ? !otherStep : !(std::abs(row[step].second) < kLargestStep))
        return false;
    const Point at{step < 0 ? otherStep.value_or(0) : qRound64(row[step].second), 0,
                   time < 0 || !std::isfinite(row[time].second) ? 0 : row[time].second};
    for (qsizetype index = 0; index < row.size(); ++index) {
        if (index != step && index != time && !names[index].isEmpty())
            sink(names[index], {at.step, row[index].second, at.time});
    }
    return true;
}

QStringList csvCells(QString line, QChar separator)
{
    QStringList cells(1);
    bool isQuoted = false;
    for (const QChar character : line.remove(QChar::ByteOrderMark)) {
        if (character == u'"')
            isQuoted = !isQuoted;
        else if (character == separator && !isQuoted)
            cells.emplace_back();
        else
            cells.last() += character;
    }
    for (QString &cell : cells)
        cell = cell.trimmed();
    return cells;
}

char separatorOf(const QByteArray &line)
{
    return std::ranges::max({',', ';', '\t'}, {}, [&line](char one) { return line.count(one); });
}

/// A title or comments may stand above it.
qsizetype findHeaderLine(const QByteArrayList &lines)
{
    constexpr qsizetype kMostAbove = 10;
    for (qsizetype index = 0; index < std::min(lines.size(), kMostAbove); ++index) {
        const QByteArray &line = lines[index];
        if (findStepColumn(csvCells(QString::fromUtf8(line), QLatin1Char(separatorOf(line)))) >= 0)
            return index;
    }
    return 0;
}

/// Python writes numbers that JSON does not have.
Json parsePythonJson(const QByteArray &text)
{
    static const QRegularExpression notFinite(uR"(:\s*(NaN|-?Infinity)\b)"_s);
    if (!text.contains("NaN") && !text.contains("Infinity"))
        return parseJson(text);
    return parseJson(QString::fromUtf8(text).replace(notFinite, uR"(: "nan")"_s).toUtf8());
}

// NOLINTNEXTLINE(misc-no-recursion): parseJson() bounds the depth.
NumberRow numbersIn(const Json &object, const QString &prefix = {})
{
    NumberRow row;
    for (auto item = object.begin(); object.is_object() && item != object.end(); ++item) {
        const QString name = prefix + QString::fromStdString(item.key());
        if (item->is_number() || *item == "nan")
            row.append({name, item->is_number() ? item->get<double>() : qQNaN()});
        else
            row += numbersIn(*item, name + u'/');
    }
    return row;
}

// NOLINTNEXTLINE(misc-no-recursion): parseYaml() bounds the depth.
void flattenParameters(const Json &value, const QString &name, Parameters &parameters)
{
    constexpr qsizetype kMost = 300;
    constexpr qsizetype kLongest = 200;
    static const QRegularExpression secret(
        uR"((?i)(\A|[._-])(token|secret|password|api[_-]?key)\z)"_s);
    if (value.is_object()) {
        for (const auto &item : value.items())
            flattenParameters(item.value(),
                              (name.isEmpty() ? name : name + u'.') +
                                  QString::fromStdString(item.key()),
                              parameters);
    } else if (!name.isEmpty() && !name.contains(secret) && parameters.size() < kMost) {
        const QString text =
            value.is_string()
                ? textOf(value)
                : QString::fromStdString(value.dump(-1, ' ', false, Json::error_handler_t::replace))
                      .remove(u'"');
        parameters.append({name, text.left(kLongest)});
    }
}

} // namespace

bool LineReader::takeCsv(const QByteArray &lines, const PointSink &sink)
{
    QByteArrayList list = lines.split('\n');
    list.removeIf([](const QByteArray &line) { return line.trimmed().isEmpty(); });
    if (header.isEmpty() && !list.isEmpty()) {
        list.remove(0, findHeaderLine(list));
        header = list.takeFirst();
    }
    if (header.isEmpty())
        return true;
    const char separator = separatorOf(header);
    const QStringList columns = csvCells(QString::fromUtf8(header), QLatin1Char(separator));
    const bool hasStep = findStepColumn(columns) >= 0;
    // Some loggers write a row for each number.
    const qsizetype tag = findColumn(columns, {u"tag"_s, u"metric"_s, u"name"_s, u"key"_s});
    const qsizetype value = tag < 0 ? -1 : findColumn(columns, {u"value"_s});
    if (!hasStep && !countsRows)
        return false;
    for (const QByteArray &line : std::as_const(list)) {
        QStringList cells = csvCells(QString::fromUtf8(line), QLatin1Char(separator));
        NumberRow row;
        for (qsizetype index = 0; cells.size() == columns.size() && index < cells.size(); ++index) {
            bool isNumber = false;
            const double number =
                cells[index].replace(u',', separator == ';' ? u'.' : u',').toDouble(&isNumber);
            if (isNumber)
                row.append({index == value ? cells[tag] : columns[index], number});
        }
        takeRow(row, hasStep ? std::nullopt : std::optional(++rows), sink);
    }
    return true;
}

bool LineReader::takeJsonLines(const QByteArray &lines, const PointSink &sink)
{
    constexpr qint64 kMostLinesWithoutNumbers = 50;
    qint64 others = 0;
    for (const QByteArray &line : lines.split('\n')) {
        const NumberRow row =
            line.trimmed().endsWith('}') ? numbersIn(parsePythonJson(line)) : NumberRow();
        if (!row.isEmpty() &&
            takeRow(row, countsRows ? std::optional(rows + 1) : std::nullopt, sink))
            ++rows;
        else if (rows == 0 && ++others > kMostLinesWithoutNumbers)
            return false;
    }
    return true;
}

void readTrainerState(const QByteArray &text, const PointSink &sink)
{
    const Json state = parsePythonJson(text);
    for (const Json &entry : member(state, "log_history"))
        takeRow(numbersIn(entry), {}, sink);
}

Parameters readParameterFile(const QByteArray &yaml)
{
    Parameters parameters;
    flattenParameters(parseYaml(QString::fromUtf8(yaml)), {}, parameters);
    return parameters;
}

} // namespace td
