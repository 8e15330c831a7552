#include "ui/projects/FieldTexts.h"

#include "core/base/ShellWords.h"
#include "core/base/Units.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace td::ui {

QString variablesText(const QList<Variable> &variables)
{
    QStringList lines;
    for (const auto &[name, value] : variables)
        lines.append(name + u'=' + value);
    return lines.join(u'\n');
}

Result<> readVariables(QList<Variable> &variables, const QString &text)
{
    variables.clear();
    for (const QString &line : text.split(u'\n')) {
        if (line.contains(u'=')) {
            variables.append({line.section(u'=', 0, 0).trimmed(), line.section(u'=', 1).trimmed()});
        } else if (!line.trimmed().isEmpty()) {
            return Error{ErrorCode::InvalidInput, Tr::tr("“%1” has no value.").arg(line),
                         Tr::tr("Write NAME=value, one on each line.")};
        }
    }
    return {};
}

QString sizeText(const std::optional<qint64> &size)
{
    return size ? sizeSpelling(*size) : QString();
}

QString cpusText(const std::optional<double> &cpus)
{
    return cpus ? QString::number(*cpus) : QString();
}

QString graceText(const int &seconds)
{
    return seconds == kDefaultGraceSeconds ? QString() : u"%1s"_s.arg(seconds);
}

QString portsText(const QList<int> &ports)
{
    return joinNumbers(ports, u", ");
}

QString namesText(const QStringList &names)
{
    return names.join(u", ");
}

Result<QStringList> parseNames(const QString &text)
{
    return text.split(QRegularExpression(u"[,\\s]+"_s), Qt::SkipEmptyParts);
}

QString timeText(const std::optional<int> &seconds)
{
    return seconds ? timeSpelling(*seconds) : QString();
}

QString retriesText(const int &count)
{
    return count == 0 ? QString() : QString::number(count);
}

QString valuesText(const QStringList &values)
{
    QStringList words;
    for (const QString &value : values) {
        const QString word = joinShellWords({value});
        words.append(word == value && value.contains(u',') ? u"'%1'"_s.arg(value) : word);
    }
    return words.join(u", ");
}

Result<QStringList> parseValues(const QString &text)
{
    static const QRegularExpression brackets(uR"(\A\s*\[([^\[\]]*)\]\s*\z)"_s);
    static const QRegularExpression comma(
        uR"re((?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.)(*SKIP)(*FAIL)|[,，、])re"_s);
    return splitShellWords(QString(text).replace(brackets, u"\\1"_s).replace(comma, u" "_s));
}

QString boundsText(const Range &range)
{
    const auto spelt = [&range](double bound) {
        return range.isWhole || bound == std::floor(bound)
                   ? QString::number(bound, 'f', range.isWhole ? 0 : 1)
                   : QString::number(bound, 'g', QLocale::FloatingPointShortest);
    };
    return spelt(range.from) + u", "_s + spelt(range.to);
}

Result<Range> parseBounds(const QStringList &values)
{
    static const QRegularExpression whole(uR"(\A-?\d+\z)"_s);
    bool hasFrom = false;
    bool hasTo = false;
    Range range{values.value(0).toDouble(&hasFrom), values.value(1).toDouble(&hasTo)};
    range.isWhole = values.filter(whole).size() == 2 && range.to - range.from >= 2;
    if (values.size() == 2 && hasFrom && hasTo)
        return range;
    return Error{ErrorCode::InvalidInput, Tr::tr("A range takes two numbers."),
                 Tr::tr("Write it like 0.0001, 0.1.")};
}

QString modelsText(const Spec &spec)
{
    QStringList names;
    for (const HubModel &model : spec.models)
        names.append(model.toText());
    return namesText(names);
}

Result<> readModels(Spec &spec, const QString &text)
{
    QList<HubModel> former = std::exchange(spec.models, {});
    TD_TRY(names, parseNames(text));
    for (const QString &name : std::as_const(names)) {
        const auto same = std::ranges::find(former, name, &HubModel::toText);
        spec.models.append(same == former.end() ? HubModel::fromText(name)
                                                : former.takeAt(same - former.begin()));
    }
    return {};
}

QString downloadsText(const Spec &spec)
{
    QStringList lines;
    for (const WebFile &file : spec.downloads)
        lines.append((file.url + u' ' + file.at).trimmed());
    return lines.join(u'\n');
}

Result<> readDownloads(Spec &spec, const QString &text)
{
    const QList<WebFile> former = std::exchange(spec.downloads, {});
    for (const QString &line : text.split(u'\n')) {
        WebFile file{line.trimmed().section(u' ', 0, 0), line.trimmed().section(u' ', 1).trimmed()};
        const auto same = std::ranges::find(former, file.url, &WebFile::url);
        file.unpacks = file.at.endsWith(u'/') || (same != former.end() && same->unpacks);
        if (!file.url.isEmpty())
            spec.downloads.append(file);
    }
    return {};
}

} // namespace td::ui
