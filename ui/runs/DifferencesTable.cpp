#include "ui/runs/DifferencesTable.h"

#include "ui/results/RunCurves.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/Parts.h"

#include <QHeaderView>
#include <QTableView>

namespace td::ui {

DifferencesTable::DifferencesTable(const QList<RunRef> &runs)
    : m_runs(runs),
      m_banner(new Banner(u"differencesBanner"_s)),
      m_same(new EmptyState(Icon::Done, tr("Nothing differs"),
                            tr("They had the same command, settings, commit and image."))),
      m_table(new QTableView)
{
    m_model.setHorizontalHeaderLabels(QStringList{QString()} + namesOfRuns(runs));
    m_table->setObjectName(u"differences"_s);
    m_table->setAccessibleName(tr("Differences"));
    m_table->setModel(&m_model);
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setTabKeyNavigation(false);
    m_table->setShowGrid(false);
    m_table->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    // A long command takes as many lines as it needs.
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->verticalHeader()->hide();
    QHeaderView *header = m_table->horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft);
    header->setMinimumSectionSize(150);
    header->setSectionResizeMode(QHeaderView::Stretch);
    header->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    connect(header, &QHeaderView::sectionResized, m_table, &QTableView::resizeRowsToContents);
    setLayout(makeColumn({m_banner, m_same, m_table}));
}

void DifferencesTable::showEvent(QShowEvent * /*event*/)
{
    if (std::exchange(m_hasAsked, true))
        return;
    QList<Run> runs;
    for (const RunRef &one : std::as_const(m_runs))
        runs.append(one.run);
    addRows(differencesOf(runs));
    m_job.start(
        [chosen = m_runs](const Context &context) { return fileDifferencesOf(chosen, context); },
        [this](const Result<QList<Difference>> &files) {
            if (files)
                addRows(*files);
            else
                m_banner->showWarning({ErrorCode::Failed, tr("The runs' files cannot be compared."),
                                       files.error().message});
        });
}

void DifferencesTable::addRows(const QList<Difference> &differences)
{
    for (const auto &[what, values] : differences) {
        QList<QStandardItem *> cells{new QStandardItem(what)};
        cells.first()->setForeground(theme().muted);
        for (const QString &value : values) {
            cells.append(new QStandardItem(value.isEmpty() ? u"–"_s : value.simplified()));
            cells.last()->setToolTip(plainToolTip(value));
        }
        m_model.appendRow(cells);
    }
    m_same->setVisible(m_model.rowCount() == 0);
    m_table->setVisible(m_model.rowCount() > 0);
}

} // namespace td::ui
