#pragma once

#include "core/metrics/Curves.h"
#include "core/run/Run.h"

namespace td {

/// One server's runs, with what they have logged by their IDs.
struct TableSource
{
    QString server;
    QList<Run> runs;
    QHash<QString, Digest> digests = {};
};

/// Which runs a table has. With neither, it has all of the account's.
struct TableScope
{
    QString project = {};
    QString sweep = {}; ///< As TrialOf::wholeSweep() gives it.

    [[nodiscard]] bool contains(const Run &run) const;
    bool operator==(const TableScope &) const = default;
};

/// Which of a metric's values stands for a run.
enum class Statistic { Last, Best };

struct TableOptions
{
    TableScope scope = {};
    Goal goal = {}; ///< Without one, it is that of the newest run that has one, or a proposal.
    QHash<QString, Statistic> statistics = {}; ///< By column. The goal's is Best unless it is here.
    Statistic otherwise = Statistic::Last;
    /// Runs that differ only in their seed become one row, with the mean and the spread.
    bool groupsSeeds = false;
};

enum class ColumnKind { Name, State, Server, Tags, Count, Parameter, Metric };

struct TableColumn
{
    QString name;
    ColumnKind kind = ColumnKind::Name;
    bool differs = false; ///< Not all rows have the same.
    Statistic statistic = Statistic::Last;
    bool isLowestBest = false;
    bool operator==(const TableColumn &) const = default;
};

struct TableCell
{
    QString text = {}; ///< Empty for a metric, and for a value that is missing.
    std::optional<double> number = {};
    std::optional<double> spread = {}; ///< The sample standard deviation.

    [[nodiscard]] bool isEmpty() const { return text.isEmpty() && !number; }
    [[nodiscard]] QString toText() const;
};

struct TableRow
{
    struct Member
    {
        QString server;
        QString run;
    };

    QString server;
    QString run; ///< Its ID. For a group, that of its best run.
    RunState state = RunState::NotStarted;
    bool isStarred = false;
    QList<TableCell> cells = {};
    int place = 0;                 ///< In its queue, while it waits.
    QList<Member> otherSeeds = {}; ///< The rest of a group's runs.
};

struct RunTable
{
    QList<TableColumn> columns;
    QList<TableRow> rows; ///< The oldest first.
    Goal goal;            ///< Its metric is a column's name, unless no run has logged it.
    bool isGoalGuessed = false;
    qsizetype goalColumn = -1;
    qsizetype bestRow = -1;
};

/// Its parameters are those of `params`, then the command's options, then those that frameworks
/// have written down.
RunTable makeRunTable(const QList<TableSource> &sources, const TableOptions &options);

} // namespace td
