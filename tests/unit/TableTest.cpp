#include "core/table/TableQuery.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

class TableTest : public QObject
{
    Q_OBJECT

    TableSource m_source;

    void add(const QString &name, const QString &options, const QList<Digest::Metric> &metrics,
             const Parameters &written = {})
    {
        Run &run = m_source.runs.emplace_back();
        run.record.id = run.record.name = name;
        run.record.created = QDateTime::fromSecsSinceEpoch(m_source.runs.size());
        run.record.spec = specToJson({.name = {}, .command = u"python train.py "_s + options});
        run.noted = Ending();
        m_source.digests.insert(name, {metrics, {}, written});
    }

    static QString namesOf(const RunTable &table, const Indexes &rows)
    {
        QStringList names;
        for (const qsizetype row : rows)
            names.append(table.rows[row].run);
        return names.join(u' ');
    }

    static qsizetype columnOf(const RunTable &table, const QString &name)
    {
        return std::ranges::find(table.columns, name, &TableColumn::name) - table.columns.begin();
    }

    static QByteArray csvOf(const RunTable &table, const QStringList &names)
    {
        Indexes columns;
        for (const QString &name : names)
            columns.append(columnOf(table, name));
        return tableToCsv(table, filterRows(table, {}), columns);
    }

private slots:
    void init()
    {
        m_source = {u"gpu"_s, {}};
        // The run with the lowest training loss is the worst model.
        add(u"a"_s, u"--lr 0.1 --seed 1"_s,
            {{u"loss"_s, 0.01, 0.01, 2}, {u"val/acc"_s, 0.5, 0.1, 0.6}, {u"lr"_s, 0, 0, 1}},
            {{u"optim.lr"_s, u"0.10"_s}, {u"depth"_s, u"18"_s}, {u"device"_s, u"cuda"_s}});
        add(u"b"_s, u"--lr 1e-2 --seed 1"_s,
            {{u"loss"_s, 0.2, 0.2, 2}, {u"val/acc"_s, 0.7, 0.1, 0.9}},
            {{u"optim.lr"_s, u"0.01"_s}, {u"depth"_s, u"50"_s}, {u"device"_s, u"cuda"_s}});
        add(u"c"_s, u"--lr 1e-2 --seed 2"_s,
            {{u"loss"_s, qQNaN(), 0.3, 2}, {u"val/acc"_s, 0.8, 0.1, 0.8}});
        add(u"d"_s, u"--lr 5 --seed 1"_s, {});
    }

    void itHasAColumnForEachParameterAndMetric()
    {
        QStringList names;
        const RunTable table = makeRunTable({m_source}, {});
        for (const TableColumn &column : table.columns)
            names.append(column.differs ? column.name : column.name + u'=');
        QCOMPARE(names.join(u' '),
                 u"name state= server= tags= lr seed depth val/acc loss metrics/lr");
    }

    void anyMetricSortsByItsLastOrItsBest()
    {
        const auto order = [this](const TableOptions &options, const QString &column,
                                  Qt::SortOrder direction) {
            const RunTable table = makeRunTable({m_source}, options);
            Indexes rows = filterRows(table, {});
            sortRows(table, rows, columnOf(table, column), direction);
            return namesOf(table, rows) + u", best "_s + table.rows[table.bestRow].run;
        };
        QCOMPARE(order({}, u"val/acc"_s, Qt::DescendingOrder), u"b c a d, best b");
        QCOMPARE(order({.statistics = {{u"val/acc"_s, Statistic::Last}}}, u"val/acc"_s,
                       Qt::DescendingOrder),
                 u"c b a d, best c");
        QCOMPARE(order({.goal = {u"loss"_s, true}}, u"lr"_s, Qt::AscendingOrder),
                 u"b c a d, best a");
        QCOMPARE(order({}, u"loss"_s, Qt::DescendingOrder), u"b a c d, best b");
    }

    void filtersCompareAndSearch()
    {
        m_source.runs[2].userLabels = {{}, true, {u"论文"_s}};
        const RunTable table = makeRunTable({m_source}, {});
        for (const auto &[filter, expected] : {std::pair("lr = 0.01", "b c"),
                                               {"val/acc>=0.8 seed!=2", "b"},
                                               {"starred", "c"},
                                               {"论文", "c"},
                                               {"state=FINISHED lr>1", "d"},
                                               {"none<1", ""}})
            QCOMPARE(namesOf(table, filterRows(table, QString::fromUtf8(filter))),
                     QString::fromUtf8(expected));
    }

    void seedsAreGroupedWithMeanAndSpread()
    {
        add(u"e"_s, u"--lr 1e-2 --seed 3"_s, {{u"val/acc"_s, 0.1, 0.1, 0.1}});
        m_source.runs.last().noted = Ending{1, {}, {}};
        const RunTable table = makeRunTable({m_source}, {.groupsSeeds = true});
        QCOMPARE(namesOf(table, filterRows(table, {})), u"a b d");
        const QList<TableCell> &cells = table.rows[table.bestRow].cells;
        QCOMPARE(cells[table.goalColumn].toText(), u"0.85 ± 0.071");
        QCOMPARE(cells[columnOf(table, u"runs"_s)].text + cells[columnOf(table, u"seed"_s)].text,
                 u"2 of 3");
    }

    void inCsvTextStaysText()
    {
        m_source = {};
        add(u"=HYPERLINK(\"x\")"_s, u"--wd -0.1 --note '@a,b\nc'"_s,
            {{u"-loss"_s, double(0.9F), 0, 0}, {u"n"_s, 123456789, 0, 0}});
        QCOMPARE(csvOf(makeRunTable({m_source}, {.goal = {u"none"_s}}),
                       {u"name"_s, u"wd"_s, u"note"_s, u"-loss"_s, u"n"_s}),
                 "name,wd,note,'-loss,n,starred,best\r\n\"'=HYPERLINK(\"\"x\"\")\",-0.1,\"'@a,"
                 "b\nc\",0.9,123456789,,\r\n");
    }
};

TD_TEST_CLASS(TableTest);
#include "TableTest.moc"
