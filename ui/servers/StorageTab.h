#pragma once

#include "core/base/Job.h"
#include "core/services/Workspace.h"
#include "core/storage/Storage.h"

#include <QStandardItemModel>
#include <QWidget>

class QLabel;
class QPushButton;
class QTreeView;

namespace td::ui {

class Banner;

/// What takes space on a server, what of it can go, and what exists only there.
class StorageTab : public QWidget
{
    Q_OBJECT

public:
    StorageTab(Workspace &workspace, QString server);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void survey(Prompter *prompter);
    void present(const Storage &storage);
    void showTotals();
    [[nodiscard]] const StorageItem &itemAt(int row) const;
    [[nodiscard]] QList<StorageItem> selectedItems() const;
    void selectSafe();
    void removeSelected();
    void removeOthers(const QList<StorageItem> &items, const QList<RunRef> &thenRuns);
    void clearCheckpoints();
    void finish(const Result<> &outcome);
    void updateActions();

    Workspace &m_workspace;
    QString m_server;
    Job m_job;
    Storage m_storage;
    QStandardItemModel m_model;
    Banner *m_banner;
    QLabel *m_disk;
    QLabel *m_totals;
    QTreeView *m_table;
    QPushButton *m_selectSafe;
    QPushButton *m_clear;
    QPushButton *m_remove;
    QAction *m_removeAction;
};

} // namespace td::ui
