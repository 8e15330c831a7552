#pragma once

#include "core/base/Job.h"
#include "ui/runs/RunTab.h"
#include "ui/widgets/FilesModel.h"
#include "ui/widgets/Parts.h"

#include <QSortFilterProxyModel>
#include <QTimer>

namespace td::ui {

class Banner;
class EmptyState;
class Workspace;

/// The run's outputs, to browse and to download.
class FilesTab : public RunTab
{
    Q_OBJECT

public:
    FilesTab(const RunSubject &subject, Workspace &workspace);

    [[nodiscard]] bool isDownloading() const { return m_download.isRunning(); }

private:
    void bringUpToDate() override;
    void list(Prompter *prompter);
    void download(const QByteArrayList &selection);
    void downloadSelected();
    void setParentFolder(const QString &folder);
    void updateControls();

    Workspace &m_workspace;
    Job m_listing;
    Job m_download;
    QTimer m_poll;
    FilesModel m_model;
    QSortFilterProxyModel m_sorted;
    QString m_destination;
    Banner *m_listBanner;
    Banner *m_downloadBanner;
    EmptyState *m_empty;
    QTreeView *m_table;
    QLabel *m_destinationLabel;
    QPushButton *m_downloadSelected;
    QPushButton *m_downloadAll;
    QPushButton *m_showFolder;
};

} // namespace td::ui
