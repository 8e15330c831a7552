#include "app/cli/TableCommand.h"

#include "app/cli/Shared.h"
#include "core/metrics/Metrics.h"
#include "core/table/TableQuery.h"

namespace td::cli {
namespace {

Result<TableScope> scopeOfTable(const Invocation &call, const QList<Run> &runs)
{
    TableScope scope{call.parser.value(u"project"_s), call.parser.value(u"sweep"_s)};
    QStringList names;
    for (const Run &run : runs) {
        const std::optional<TrialOf> &trial = run.record.trial;
        if (trial && trial->sweepName == scope.sweep)
            scope.sweep = trial->wholeSweep();
        names.append(!call.parser.isSet(u"sweep"_s) ? run.record.project
                     : trial                        ? trial->sweepName
                                                    : QString());
    }
    if (scope == TableScope() ||
        std::ranges::any_of(runs, [&scope](const Run &run) { return scope.contains(run); }))
        return scope;
    names.removeAll(QString());
    names.removeDuplicates();
    return Error{ErrorCode::NotFound,
                 Tr::tr("You have no runs of “%1” on %2.")
                     .arg(scope.sweep.isEmpty() ? scope.project : scope.sweep, call.operands[0]),
                 names.isEmpty() ? Tr::tr("It has no runs at all. Is it the right server?")
                                 : Tr::tr("Choose one of: %1.").arg(names.mid(0, 20).join(u", "))};
}

Json tableToJson(const RunTable &table, const Indexes &rows, const Indexes &columns)
{
    Json json = Json::array();
    for (const qsizetype row : rows) {
        Json object;
        for (const qsizetype column : columns) {
            const auto &[text, number, spread] = table.rows[row].cells[column];
            const std::string name = table.columns[column].name.toStdString();
            object[name] = !text.isEmpty() ? Json(text) : number ? Json(*number) : Json();
            if (spread)
                object[name + " sd"] = *spread;
        }
        object["starred"] = table.rows[row].isStarred;
        object["best"] = row == table.bestRow;
        json.push_back(object);
    }
    return json;
}

QString tableToText(const RunTable &table, const Indexes &rows, const Indexes &columns)
{
    QList<QStringList> lines(rows.size() + 1);
    for (const qsizetype column : columns) {
        lines.first().append(table.columns[column].name);
        for (qsizetype line = 1; const qsizetype row : rows) {
            const TableCell &cell = table.rows[row].cells[column];
            lines[line++].append(cell.isEmpty() ? u"-"_s : cell.toText().simplified());
        }
    }
    return tableText(lines);
}

Result<> printTable(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[0]));
    TD_TRY(runs, listRuns(*server, call.context));
    TD_TRY(scope, scopeOfTable(call, runs));
    TableSource source{server->name(), runs};
    for (const Run &run : std::as_const(runs)) {
        TD_TRY(metrics,
               scope.contains(run) ? readMetrics(server->host(), run, call.context) : RunMetrics());
        source.digests.insert(run.record.id, metrics.digest());
    }
    TableOptions options{scope};
    options.groupsSeeds = call.parser.isSet(u"group-seeds"_s);
    options.otherwise = call.parser.isSet(u"best"_s) ? Statistic::Best : Statistic::Last;
    RunTable table = makeRunTable({source}, options);
    // The goal's column shows its last value too, so that a script can treat all columns alike.
    if (table.goalColumn >= 0 && options.otherwise == Statistic::Last) {
        options.statistics.insert(table.columns[table.goalColumn].name, Statistic::Last);
        table = makeRunTable({source}, options);
    }
    const Indexes rows = filterRows(table, call.parser.value(u"filter"_s));
    Indexes columns;
    for (qsizetype index = 0; index < table.columns.size(); ++index) {
        const TableColumn &column = table.columns[index];
        if (column.kind != ColumnKind::Server &&
            (column.kind != ColumnKind::Tags || column.differs))
            columns.append(index);
    }
    if (call.parser.isSet(u"csv"_s) && !wantsJson(call)) {
        printResult(QString::fromUtf8(tableToCsv(table, rows, columns))
                        .replace(u"\r\n"_s, u"\n"_s)
                        .chopped(1));
        return {};
    }
    print(call, tableToJson(table, rows, columns), tableToText(table, rows, columns));
    if (table.bestRow >= 0)
        printNote(Tr::tr("%1 has the best %2.")
                      .arg(table.rows[table.bestRow].cells.first().text, table.goal.metric));
    return {};
}

} // namespace

Subcommand tableCommand()
{
    return {u"table"_s,
            {u"SERVER"_s},
            Tr::tr("Print your runs with their parameters and metrics."),
            {{u"project"_s, Tr::tr("Only the runs of this project."), u"NAME"_s},
             {u"sweep"_s, Tr::tr("Only the trials of this sweep."), u"NAME"_s},
             {u"filter"_s, Tr::tr("Only the rows that fit, such as “lr<0.01”."), u"WORDS"_s},
             {u"best"_s, Tr::tr("Give each metric's best value in the place of its last.")},
             {u"group-seeds"_s, Tr::tr("Give the mean of runs that differ only in their seed.")},
             {u"csv"_s, Tr::tr("Print CSV.")}},
            printTable};
}

} // namespace td::cli
