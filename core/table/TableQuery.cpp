#include "core/table/TableQuery.h"

#include "core/base/ShellWords.h"

#include <QCollator>
#include <QRegularExpression>

#include <cmath>
#include <numeric>

namespace td {
namespace {

using RowTest = std::function<bool(const TableRow &)>;

RowTest comparisonTest(qsizetype column, const QString &sign, const QString &wanted)
{
    bool isNumber = false;
    const double number = wanted.toDouble(&isNumber);
    return [=](const TableRow &row) {
        const TableCell &cell = row.cells[column];
        const std::partial_ordering order =
            isNumber ? cell.number.value_or(qQNaN()) <=> number
                     : cell.text.compare(wanted, Qt::CaseInsensitive) <=> 0;
        if (sign == u"!=")
            return !std::is_eq(order);
        return (sign.contains(u'=') && std::is_eq(order)) ||
               (sign.contains(u'<') && std::is_lt(order)) ||
               (sign.contains(u'>') && std::is_gt(order));
    };
}

RowTest testOfWord(const RunTable &table, const QString &word)
{
    static const QRegularExpression comparison(uR"(\A(.+?)(<=|>=|!=|==?|<|>)(.*)\z)"_s);
    const QRegularExpressionMatch match = comparison.match(word);
    const auto column = std::ranges::find(table.columns, match.captured(1), &TableColumn::name);
    if (match.hasMatch() && column != table.columns.end())
        return comparisonTest(column - table.columns.begin(), match.captured(2), match.captured(3));
    if (word == u"starred" || word == Tr::tr("starred"))
        return &TableRow::isStarred;
    QSet<RunState> states;
    for (const QString &name : kRunStateNames.all()) {
        if (const auto state = kRunStateNames.find(name);
            state && runStateTitle(*state).contains(word, Qt::CaseInsensitive))
            states.insert(*state);
    }
    return [word, states](const TableRow &row) {
        return states.contains(row.state) ||
               std::ranges::any_of(row.cells, [&word](const TableCell &cell) {
                   return !cell.text.isEmpty() && cell.text.contains(word, Qt::CaseInsensitive);
               });
    };
}

QByteArray csvText(QString text)
{
    static const QRegularExpression formula(uR"(\A[\t\r\n]|\A\s*[=+\-@＝＋－＠])"_s);
    static const QRegularExpression special(uR"([,;"\t\r\n])"_s);
    if (text.contains(formula))
        text.prepend(u'\'');
    return (text.contains(special) ? u'"' + text.replace(u'"', u"\"\""_s) + u'"' : text).toUtf8();
}

QByteArray csvNumber(const std::optional<double> &number)
{
    if (!number)
        return {};
    // Event files hold single precision, where 0.9 would otherwise read 0.8999999761581421.
    for (int digits = 1;
         digits <= 9 && double(float(*number)) == *number && std::abs(*number) < 1e5; ++digits) {
        if (const double brief = QByteArray::number(*number, 'g', digits).toDouble();
            float(brief) == float(*number))
            return QByteArray::number(brief, 'g', 9);
    }
    return QByteArray::number(*number,
                              std::abs(*number) >= 1 && std::abs(*number) < 1e15 ? 'f' : 'g',
                              QLocale::FloatingPointShortest);
}

} // namespace

Indexes filterRows(const RunTable &table, const QString &filter)
{
    static const QRegularExpression spacedSign(uR"(\s*(<=|>=|!=|==?|<|>)\s*)"_s);
    Indexes rows(table.rows.size());
    std::iota(rows.begin(), rows.end(), 0);
    const QString tight = QString(filter).replace(spacedSign, u"\\1"_s);
    for (const QString &word :
         splitShellWords(tight).value_or(tight.split(u' ', Qt::SkipEmptyParts))) {
        const RowTest fits = testOfWord(table, word);
        rows.removeIf([&](qsizetype row) { return !fits(table.rows[row]); });
    }
    return rows;
}

void sortRows(const RunTable &table, Indexes &rows, qsizetype column, Qt::SortOrder order)
{
    QCollator natural(QLocale::English); // The C locale has no numeric mode.
    natural.setNumericMode(true);
    const auto cellOf = [&](qsizetype row) -> const TableCell & {
        return table.rows[row].cells[column];
    };
    const auto groupOf = [](const TableCell &cell) {
        return cell.number ? (std::isnan(*cell.number) ? 2 : 0) : cell.text.isEmpty() ? 3 : 1;
    };
    std::ranges::stable_sort(
        rows,
        [&](const TableCell &one, const TableCell &other) {
            if (groupOf(one) != groupOf(other) || groupOf(one) > 1)
                return groupOf(one) < groupOf(other);
            const TableCell &first = order == Qt::AscendingOrder ? one : other;
            const TableCell &second = order == Qt::AscendingOrder ? other : one;
            return first.number ? first.number < second.number : natural(first.text, second.text);
        },
        cellOf);
}

QByteArray tableToCsv(const RunTable &table, const Indexes &rows, const Indexes &columns)
{
    const bool hasSpreads =
        std::ranges::count(table.columns, ColumnKind::Count, &TableColumn::kind) > 0;
    const auto hasSpread = [&](qsizetype column) {
        return hasSpreads && table.columns[column].kind == ColumnKind::Metric;
    };
    QByteArray csv;
    for (const qsizetype column : columns) {
        const QString &name = table.columns[column].name;
        csv += csvText(name) + ',' +
               (hasSpread(column) ? csvText(name + u" sd"_s) + ',' : QByteArray());
    }
    csv += "starred,best\r\n";
    for (const qsizetype row : rows) {
        for (const qsizetype column : columns) {
            const auto &[text, number, spread] = table.rows[row].cells[column];
            const bool isWritten = table.columns[column].kind == ColumnKind::Parameter;
            csv += (!number     ? csvText(text)
                    : isWritten ? text.trimmed().toUtf8()
                                : csvNumber(number)) +
                   ',';
            if (hasSpread(column))
                csv += csvNumber(spread) + ',';
        }
        csv += QByteArray(table.rows[row].isStarred ? "yes," : ",") +
               (row == table.bestRow ? "yes\r\n" : "\r\n");
    }
    return csv;
}

} // namespace td
