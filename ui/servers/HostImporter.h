#pragma once

#include "core/base/Job.h"
#include "core/services/Workspace.h"
#include "ui/widgets/Parts.h"

#include <QStandardItemModel>

namespace td::ui {

/// Offers the hosts of ssh_config that are not saved yet, and hides itself if there are none.
class HostImporter : public QWidget
{
    Q_OBJECT

public:
    explicit HostImporter(Workspace &workspace);

    void refresh();
    /// False if no host is selected.
    bool importSelected();

signals:
    void imported(const QString &firstServer);
    void failed(const td::Error &error);

private:
    void import(const QModelIndexList &rows);

    Workspace &m_workspace;
    Job m_job;
    QStandardItemModel m_hosts{0, 1};
    QTreeView *m_table;
};

} // namespace td::ui
