#include "ui/gpus/ClusterPanel.h"

#include "core/base/Units.h"
#include "core/slurm/Reasons.h"
#include "ui/gpus/JobDialog.h"
#include "ui/gpus/JobForm.h"
#include "ui/widgets/Parts.h"

#include <QHeaderView>
#include <QPushButton>
#include <QStandardItemModel>
#include <QTreeView>

namespace td::ui {
namespace {

QStandardItemModel *makeModel(const QStringList &columns, QObject *parent)
{
    auto *model = new QStandardItemModel(parent);
    model->setHorizontalHeaderLabels(columns);
    return model;
}

QList<QStandardItem *> itemsOf(const QStringList &texts)
{
    QList<QStandardItem *> items;
    for (const QString &text : texts)
        items.append(new QStandardItem(text));
    return items;
}

/// As high as its rows, up to a limit from which it scrolls.
void fitToRows(QTreeView *view)
{
    constexpr int kMostRows = 10;
    int rows = 0;
    const QModelIndex first = view->model()->index(0, 0);
    for (QModelIndex index = first; index.isValid() && rows < kMostRows;
         index = view->indexBelow(index))
        ++rows;
    view->setFixedHeight(view->header()->sizeHint().height() +
                         rows * std::max(view->sizeHintForRow(0), 1) + 2 * view->frameWidth() + 2);
}

QString freeText(int free, int all)
{
    return all == 0 ? QString() : Tr::tr("%1 of %2").arg(free).arg(all);
}

} // namespace

ClusterPanel::ClusterPanel(Workspace &workspace, const QString &server)
    : m_partitions(makeModel(
          {tr("Partition or node"), tr("Free GPUs"), tr("GPUs"), tr("Time limit"), tr("State")},
          this)),
      m_jobs(makeModel({tr("Job"), tr("Name"), tr("Partition"), tr("Time"), tr("State")}, this)),
      m_partitionsView(makeTable(u"partitions"_s, m_partitions)),
      m_jobsView(makeTable(u"clusterJobs"_s, m_jobs)),
      m_noJobs(makeLabel(tr("You have none in the queue."), TextRole::Muted))
{
    m_partitionsView->setRootIsDecorated(true);
    m_partitionsView->setItemsExpandable(true);
    m_partitionsView->setAccessibleName(tr("Partitions"));
    m_jobsView->setAccessibleName(tr("Your jobs"));
    for (QTreeView *view : {m_partitionsView, m_jobsView}) {
        view->ensurePolished(); // The first row sets the height of all.
        view->setSortingEnabled(false);
        view->setSelectionMode(QAbstractItemView::NoSelection);
        view->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        view->header()->setStretchLastSection(true);
    }
    for (const auto signal : {&QTreeView::expanded, &QTreeView::collapsed})
        connect(m_partitionsView, signal, this, [this] { fitToRows(m_partitionsView); });

    QLabel *options = new ElidedLabel(TextRole::Muted);
    options->setObjectName(u"serverJobOptions"_s);
    const auto showOptions = [&workspace, server, options] {
        const QString text = describeJobOptions(workspace.settings().jobOptions({}, server));
        options->setText(text.isEmpty() ? tr("Jobs get the cluster's defaults.")
                                        : tr("Jobs get: %1").arg(text));
    };
    showOptions();
    connect(&workspace, &Workspace::settingsChanged, this, showOptions);
    QPushButton *edit = makeButton(u"editServerJob"_s, tr("Job options…"), Icon::Edit);
    connect(edit, &QPushButton::clicked, this,
            [this, &workspace, server] { editJobOptions(this, workspace, server, {}); });
    QHBoxLayout *optionsRow = makeRow({options, edit});
    optionsRow->setStretch(0, 1);

    setLayout(
        makeColumn({makeCard(tr("Partitions"), makeColumn({m_partitionsView, wrap(optionsRow)})),
                    makeCard(tr("Your jobs"), makeColumn({m_jobsView, m_noJobs}))},
                   space::kMedium));
}

void ClusterPanel::setStatus(const ClusterStatus &status)
{
    showPartitions(status.partitions);
    showJobs(status.jobs);
}

void ClusterPanel::showPartitions(const QList<Partition> &partitions)
{
    QSet<QString> open;
    for (int row = 0; row < m_partitions->rowCount(); ++row) {
        if (m_partitionsView->isExpanded(m_partitions->index(row, 0)))
            open.insert(m_partitions->item(row)->text());
    }
    m_partitions->setRowCount(0);
    for (const Partition &partition : partitions) {
        const auto usable = std::ranges::count_if(partition.nodes, &ClusterNode::takesJobs);
        const auto limit = parseSlurmSeconds(partition.timeLimit);
        const QList<QStandardItem *> row = itemsOf(
            {partition.isDefault ? tr("%1 (default)").arg(partition.name) : partition.name,
             freeText(partition.freeGpus(), partition.gpuCount()), partition.gpuTypes().join(u", "),
             limit ? timeSpelling(int(*limit)) : tr("none"),
             tr("%1 of %2 nodes take jobs").arg(usable).arg(partition.nodes.size())});
        for (const ClusterNode &node : partition.nodes) {
            row.first()->appendRow(itemsOf(
                {node.name,
                 freeText(node.freeGpus(), node.gpuCount()),
                 node.gpusText(),
                 {},
                 tr("%1; %2 cores, %3")
                     .arg(node.state, QString::number(node.cpus), formatBytes(node.memory))}));
        }
        m_partitions->appendRow(row);
        m_partitionsView->setExpanded(row.first()->index(), open.contains(row.first()->text()));
    }
    fitToRows(m_partitionsView);
}

void ClusterPanel::showJobs(const QList<QueuedJob> &jobs)
{
    m_jobs->setRowCount(0);
    for (const QueuedJob &job : jobs) {
        const QString state = job.state == u"PENDING"   ? describePendingReason(job.reason)
                              : job.state == u"RUNNING" ? tr("runs on %1").arg(job.nodes)
                                                        : job.state.toLower();
        m_jobs->appendRow(itemsOf({job.id, job.name, job.partition, job.elapsed, state}));
    }
    m_jobsView->setHidden(jobs.isEmpty());
    m_noJobs->setVisible(jobs.isEmpty());
    fitToRows(m_jobsView);
}

} // namespace td::ui
