#pragma once

#include "core/services/Workspace.h"
#include "core/slurm/ClusterStatus.h"

#include <QWidget>

class QLabel;
class QStandardItemModel;
class QTreeView;

namespace td::ui {

/// A cluster's partitions with their nodes, the account's jobs, and the options that jobs get.
class ClusterPanel : public QWidget
{
    Q_OBJECT

public:
    ClusterPanel(Workspace &workspace, const QString &server);

    void setStatus(const ClusterStatus &status);

private:
    void showPartitions(const QList<Partition> &partitions);
    void showJobs(const QList<QueuedJob> &jobs);

    QStandardItemModel *m_partitions;
    QStandardItemModel *m_jobs;
    QTreeView *m_partitionsView;
    QTreeView *m_jobsView;
    QLabel *m_noJobs;
};

} // namespace td::ui
