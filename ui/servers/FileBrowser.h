#pragma once

#include "core/base/Job.h"
#include "core/machine/Machine.h"
#include "core/services/Workspace.h"
#include "core/sync/OpenFolder.h"
#include "core/sync/Sync.h"
#include "ui/widgets/FilesModel.h"
#include "ui/widgets/Parts.h"

#include <QSortFilterProxyModel>

class QCheckBox;

namespace td::ui {

class Banner;
class EmptyState;

/// A server's folders, one at a time, to upload into and download from.
class FileBrowser : public QWidget
{
    Q_OBJECT

public:
    FileBrowser(Workspace &workspace, const QString &server);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void open(const QByteArray &folder, Prompter *prompter);
    void showFolder(const FolderState &state);
    void enter(const QModelIndex &index);
    [[nodiscard]] QByteArray below(const QByteArray &name) const;

    void chooseFiles();
    void upload(const QStringList &paths);
    void chooseDestination();
    /// Asks first if it is to delete.
    void begin(SyncRequest request);
    void transfer(const SyncRequest &request);
    void updateControls();

    Workspace &m_workspace;
    std::shared_ptr<Machine> m_machine;
    Job m_listing;
    FilesModel m_model;
    QSortFilterProxyModel m_sorted;
    QByteArray m_folder; ///< Empty until one has been listed.
    QString m_uploadsFrom;
    QString m_downloadsTo;
    Banner *m_listBanner;
    Banner *m_transferBanner;
    EmptyState *m_empty;
    QTreeView *m_table;
    QPushButton *m_up;
    QLineEdit *m_path;
    QLabel *m_space;
    QCheckBox *m_delete;
    QPushButton *m_uploadFiles;
    QPushButton *m_uploadFolder;
    QPushButton *m_download;
};

} // namespace td::ui
