#pragma once

#include "core/base/Job.h"
#include "core/services/Workspace.h"
#include "ui/runs/Evaluations.h"
#include "ui/widgets/Parts.h"

#include <QSortFilterProxyModel>
#include <QTimer>

class QCheckBox;

namespace td::ui {

class Banner;
class EmptyState;
class KeepBar;

/// The run's outputs, to browse and to download.
class FilesTab : public RunTab
{
    Q_OBJECT

public:
    FilesTab(const RunRef &subject, Workspace &workspace, QString server);

    [[nodiscard]] bool isDownloading() const;

signals:
    void checkpointChosen(td::Purpose purpose, const QString &path);

private:
    [[nodiscard]] QString downloadKey() const;
    void showEvaluations();
    [[nodiscard]] QByteArrayList selectedPaths() const;
    void bringUpToDate() override;
    void list(Prompter *prompter);
    void download(const QByteArrayList &selection);

    void showOutputs();
    [[nodiscard]] QByteArrayList shownPaths() const;
    void updateControls();

    Workspace &m_workspace;
    QString m_server;
    Evaluations m_evaluations;
    Job m_listing;

    QTimer m_poll;
    FilesModel m_model;
    QSortFilterProxyModel m_sorted;
    QList<Output> m_outputs;
    Banner *m_listBanner;
    Banner *m_downloadBanner;
    EmptyState *m_empty;
    QTreeView *m_table;
    QCheckBox *m_onlyCheckpoints;
    KeepBar *m_keep;
    QPushButton *m_resume;
    QPushButton *m_evaluate;
    QPushButton *m_downloadSelected;
    QPushButton *m_downloadAll;
    QPushButton *m_downloadNewest;
};

} // namespace td::ui
