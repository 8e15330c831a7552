#pragma once

#include "core/base/Job.h"
#include "core/results/DownloadOutputs.h"
#include "core/services/Workspace.h"
#include "ui/runs/Evaluations.h"
#include "ui/widgets/Parts.h"

#include <QTimer>

class QCheckBox;

namespace td::ui {

class Banner;
class EmptyState;
class KeepBar;
class OutputsTable;

/// The run's outputs, to browse, to download and to tidy.
class FilesTab : public RunTab
{
    Q_OBJECT

public:
    FilesTab(const RunRef &subject, Workspace &workspace, QString server);

    [[nodiscard]] bool isDownloading() const;

signals:
    void checkpointChosen(td::Purpose purpose, const QString &path);

private:
    QPushButton *makeMoreButton();
    void showEvaluations();
    void bringUpToDate() override;
    void list(Prompter *prompter);
    void download(DownloadRequest request);
    void downloadShown();
    void showTidied(const Result<> &outcome);
    void updateControls();

    Workspace &m_workspace;
    QString m_server;
    Evaluations m_evaluations;
    Job m_listing;
    QTimer m_poll;
    std::optional<QByteArray> m_newest;

    Banner *m_listBanner;
    Banner *m_downloadBanner;
    EmptyState *m_empty;
    OutputsTable *m_table;
    QCheckBox *m_onlyCheckpoints;
    KeepBar *m_keep;
    QPushButton *m_resume;
    QPushButton *m_evaluate;
    QPushButton *m_downloadSelected;
    QPushButton *m_downloadAll;
    QPushButton *m_downloadNewest;
    QAction *m_downloadAsIs = nullptr;
    QAction *m_delete = nullptr;
    QAction *m_clear = nullptr;
};

} // namespace td::ui
