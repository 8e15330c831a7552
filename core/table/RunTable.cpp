#include "core/table/RunTable.h"

#include "core/project/Parameters.h"

#include <QRegularExpression>

#include <cmath>
#include <numeric>

namespace td {
namespace {

/// A run with all that its row is made of.
struct TableEntry
{
    QString server;
    const Run *run;
    Digest digest;
    Parameters given; ///< At its launch.
};

Parameters givenParameters(const Run &run, QHash<QString, Parameters> &byCommand)
{
    const QString command = textOf(member(run.record.spec, "command"));
    if (!byCommand.contains(command)) {
        Parameters &options = byCommand[command];
        for (const CommandOption &option : optionsOf(command)) {
            if (option.markedName().isEmpty())
                options.append({option.name, option.value});
        }
    }
    Parameters parameters = parametersOf(run.record.spec);
    for (const Variable &option : byCommand[command]) {
        if (!findParameter(parameters, option.name))
            parameters.append(option);
    }
    return parameters;
}

QList<TableEntry> entriesInScope(const QList<TableSource> &sources, const TableScope &scope)
{
    QList<TableEntry> entries;
    QHash<QString, Parameters> byCommand;
    QSet<QString> seen; // A server may be saved under two names.
    for (const TableSource &source : sources) {
        for (const Run &run : source.runs) {
            if (!scope.contains(run) || seen.contains(run.record.id))
                continue;
            seen.insert(run.record.id);
            entries.append({source.server, &run, source.digests.value(run.record.id),
                            givenParameters(run, byCommand)});
        }
    }
    std::ranges::stable_sort(entries, {}, [&scope](const TableEntry &entry) {
        const RunRecord &record = entry.run->record;
        return scope.sweep.isEmpty() ? record.created.toMSecsSinceEpoch()
                                     : record.trial.value_or(TrialOf()).number;
    });
    return entries;
}

TableCell cellOfText(const QString &text)
{
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return {text, isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt};
}

bool isSameValue(const TableCell &one, const TableCell &other)
{
    return one.number || other.number ? one.number == other.number : one.text == other.text;
}

bool isBetter(const TableCell &one, const TableCell *other, bool isLowestBest)
{
    if (!one.number || std::isnan(*one.number))
        return false;
    return !other || (isLowestBest ? one.number < other->number : one.number > other->number);
}

/// The row whose cell in the goal's column is best, or -1.
qsizetype findBestRow(const QList<TableRow> &rows, const RunTable &table)
{
    qsizetype best = -1;
    for (qsizetype row = 0; table.goalColumn >= 0 && row < rows.size(); ++row) {
        if (isBetter(rows[row].cells[table.goalColumn],
                     best < 0 ? nullptr : &rows[best].cells[table.goalColumn],
                     table.goal.isLowestBest))
            best = row;
    }
    return best;
}

class TableMaker
{
public:
    TableMaker(const QList<TableSource> &sources, const TableOptions &options)
        : m_entries(entriesInScope(sources, options.scope)), m_options(options)
    {}

    RunTable make()
    {
        m_table.columns = {{u"name"_s, ColumnKind::Name},
                           {u"state"_s, ColumnKind::State},
                           {u"server"_s, ColumnKind::Server},
                           {u"tags"_s, ColumnKind::Tags}};
        if (m_options.groupsSeeds)
            m_table.columns.append({u"runs"_s, ColumnKind::Count});
        for (const TableEntry &entry : std::as_const(m_entries)) {
            const Run &run = *entry.run;
            m_table.rows.append({entry.server,
                                 run.record.id,
                                 run.state(),
                                 run.userLabels.isStarred,
                                 {{run.record.name},
                                  {kRunStateNames.name(run.state())},
                                  {entry.server},
                                  {run.userLabels.tags.join(u", ")}}});
            m_table.rows.last().place = run.state() == RunState::Waiting ? run.queue.place : 0;
            m_table.rows.last().cells.resize(m_table.columns.size());
        }
        addParameters();
        addMetrics();
        if (m_options.groupsSeeds)
            groupSeeds();
        for (qsizetype index = 0; index < m_table.columns.size(); ++index) {
            m_table.columns[index].differs =
                std::ranges::any_of(std::as_const(m_table.rows), [&](const TableRow &row) {
                    return !isSameValue(row.cells[index], m_table.rows.constFirst().cells[index]);
                });
        }
        m_table.bestRow = findBestRow(m_table.rows, m_table);
        return m_table;
    }

private:
    /// Where two would clash, the later one gets `folder` before its name.
    TableColumn &addColumn(QString name, ColumnKind kind, const QString &folder,
                           const QList<TableCell> &cells)
    {
        static const QStringList ofExports{u"best"_s, u"starred"_s};
        while (ofExports.contains(name) ||
               std::ranges::count(m_table.columns, name, &TableColumn::name) > 0)
            name.prepend(folder + u'/');
        for (qsizetype row = 0; row < cells.size(); ++row)
            m_table.rows[row].cells.append(cells[row]);
        return m_table.columns.emplace_back(TableColumn{name, kind});
    }

    void addParameters()
    {
        QStringList names;
        QHash<QString, QList<TableCell>> cells;
        const auto take = [&](qsizetype row, const Parameters &parameters) {
            for (const auto &[name, value] : parameters) {
                QList<TableCell> &column = cells[name];
                if (column.isEmpty()) {
                    names.append(name);
                    column.resize(m_entries.size());
                }
                if (column[row].isEmpty())
                    column[row] = cellOfText(value);
            }
        };
        for (qsizetype row = 0; row < m_entries.size(); ++row)
            take(row, m_entries[row].given);
        const qsizetype given = names.size();
        for (qsizetype row = 0; row < m_entries.size(); ++row)
            take(row, m_entries[row].digest.parameters);
        for (qsizetype index = 0; index < names.size(); ++index) {
            const QList<TableCell> &column = cells[names[index]];
            const auto first = std::ranges::find_if_not(column, &TableCell::isEmpty);
            const bool varies = std::ranges::any_of(column, [&](const TableCell &cell) {
                return !cell.isEmpty() && !isSameValue(cell, *first);
            });
            const auto repeats = [&](const QString &other) {
                return std::ranges::equal(column, cells[other],
                                          [](const TableCell &own, const TableCell &theirs) {
                                              return own.isEmpty() || isSameValue(own, theirs);
                                          });
            };
            // A framework writes down all its settings, also those given at the launch under
            // another name.
            if (index < given || (varies && std::ranges::none_of(names.first(given), repeats)))
                addColumn(names[index], ColumnKind::Parameter, u"params"_s, column);
        }
    }

    void chooseGoal(const QStringList &metrics)
    {
        Goal &goal = m_table.goal = m_options.goal;
        for (auto entry = m_entries.crbegin(); entry != m_entries.crend() && goal.metric.isEmpty();
             ++entry)
            goal = goalOf(entry->run->record.spec);
        m_table.isGoalGuessed = goal.metric.isEmpty();
        if (m_table.isGoalGuessed)
            goal = proposeGoal(metrics);
        // Its name may be with a folder in one place, and without in the other.
        QStringList alike = metrics;
        alike.removeIf([&goal](const QString &name) {
            return !name.endsWith(u'/' + goal.metric) && goal.metric != u"metrics/"_s + name;
        });
        if (!metrics.contains(goal.metric) && alike.size() == 1)
            goal.metric = alike.first();
    }

    void addMetrics()
    {
        QStringList names;
        QHash<QString, QList<const Digest::Metric *>> found;
        for (qsizetype row = m_entries.size() - 1; row >= 0; --row) {
            for (const Digest::Metric &metric : m_entries.at(row).digest.metrics) {
                QList<const Digest::Metric *> &column = found[metric.name];
                if (column.isEmpty()) {
                    names.append(metric.name);
                    column.resize(m_entries.size());
                }
                column[row] = &metric;
            }
        }
        chooseGoal(names);
        const Goal goal = m_table.goal;
        if (names.removeOne(goal.metric))
            names.prepend(goal.metric);
        for (const QString &name : std::as_const(names)) {
            const bool isGoal = name == goal.metric;
            TableColumn &column = addColumn(name, ColumnKind::Metric, u"metrics"_s,
                                            QList<TableCell>(m_entries.size()));
            column.isLowestBest = isGoal ? goal.isLowestBest : seemsLowestBest(name);
            column.statistic = m_options.statistics.value(
                column.name, isGoal ? Statistic::Best : m_options.otherwise);
            for (qsizetype row = 0; const Digest::Metric *metric : std::as_const(found[name])) {
                if (metric) {
                    m_table.rows[row].cells.last().number = column.statistic == Statistic::Last
                                                                ? metric->last
                                                            : column.isLowestBest ? metric->lowest
                                                                                  : metric->highest;
                }
                ++row;
            }
            if (isGoal)
                m_table.goalColumn = m_table.columns.size() - 1;
        }
    }

    /// Only runs that have finished count, if there are any, since a part of a training would skew
    /// the mean.
    [[nodiscard]] TableRow groupRow(const QList<TableRow> &members) const
    {
        const qsizetype all = members.size();
        QList<TableRow> rows = members;
        if (std::ranges::count(rows, RunState::Finished, &TableRow::state) > 0)
            rows.removeIf([](const TableRow &row) { return row.state != RunState::Finished; });
        TableRow group = rows[std::max<qsizetype>(findBestRow(rows, m_table), 0)];
        for (const TableRow &row : members) {
            if (row.server != group.server || row.run != group.run)
                group.otherSeeds.append({row.server, row.run});
        }
        for (qsizetype index = 0; index < m_table.columns.size(); ++index) {
            const ColumnKind kind = m_table.columns[index].kind;
            QList<double> values;
            for (const TableRow &row : std::as_const(rows)) {
                if (kind == ColumnKind::Parameter &&
                    !isSameValue(row.cells[index], rows.first().cells[index]))
                    group.cells[index] = {};
                if (kind == ColumnKind::Metric && row.cells[index].number)
                    values.append(row.cells[index].number.value_or(0));
            }
            if (kind == ColumnKind::Count)
                group.cells[index] = {rows.size() == all
                                          ? QString::number(all)
                                          : Tr::tr("%1 of %2").arg(rows.size()).arg(all),
                                      double(rows.size())};
            if (values.size() < 2)
                continue;
            const double mean = std::reduce(values.begin(), values.end()) / double(values.size());
            double squares = 0;
            for (const double value : std::as_const(values))
                squares += (value - mean) * (value - mean);
            group.cells[index] = {{}, mean, std::sqrt(squares / double(values.size() - 1))};
        }
        return group;
    }

    void groupSeeds()
    {
        static const QRegularExpression seed(
            uR"((?i)(\A|[^a-z])(seed|random[_-]state)([^a-z]|\z))"_s);
        QList<QList<TableRow>> groups;
        QHash<QStringList, qsizetype> places;
        for (qsizetype row = 0; row < m_entries.size(); ++row) {
            const RunRecord &record = m_entries.at(row).run->record;
            QStringList key{record.project, record.imageFingerprint,
                            record.code.value_or(RunCode()).snapshot};
            for (const auto &[name, value] : m_entries.at(row).given) {
                if (!name.contains(seed))
                    key << name << value;
            }
            if (!places.contains(key)) {
                places.insert(key, groups.size());
                groups.emplace_back();
            }
            groups[places[key]].append(m_table.rows[row]);
        }
        m_table.rows.clear();
        for (const QList<TableRow> &rows : std::as_const(groups))
            m_table.rows.append(groupRow(rows));
    }

    const QList<TableEntry> m_entries;
    const TableOptions &m_options;
    RunTable m_table;
};

} // namespace

bool TableScope::contains(const Run &run) const
{
    const RunRecord &record = run.record;
    return run.isOwn && !isInteractive(record.purpose) &&
           (!record.group || record.group->rank == 0) &&
           (project.isEmpty() || record.project == project) &&
           (sweep.isEmpty() || (record.trial && record.trial->sweep.startsWith(sweep) &&
                                record.trial->wholeSweep() == sweep));
}

QString TableCell::toText() const
{
    if (!text.isEmpty() || !number)
        return text;
    return spread ? u"%1 ± %2"_s.arg(formatScalar(*number), QString::number(*spread, 'g', 2))
                  : formatScalar(*number);
}

RunTable makeRunTable(const QList<TableSource> &sources, const TableOptions &options)
{
    return TableMaker(sources, options).make();
}

} // namespace td
