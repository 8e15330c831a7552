#pragma once

#include "core/base/Job.h"
#include "core/services/Workspace.h"
#include "ui/runs/AgainView.h"
#include "ui/runs/ProgressWatch.h"
#include "ui/runs/RunTab.h"
#include "ui/storage/DeleteDialog.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Pill.h"

#include <QTimer>

class QTabWidget;

namespace td::ui {

class Banner;
class CacheStatus;
class DashboardTab;
class FilesTab;
class LogTab;
class PortLinks;
class ResourcesTab;
class RunCurves;
class ShareCard;
class StacksTab;
class VerdictCard;

/// One run: its state, its actions and its tabs. Others' runs and adopted ones are read-only.
/// For a run on several servers, the tabs are one server's, and the rest is about the whole.
class RunView : public QWidget
{
    Q_OBJECT

public:
    RunView(Workspace &workspace, QString server, const Run &run, QWidget *parent);

    /// `parts` are the run's known parts, this one too, by rank.
    void setRun(const Run &run, const QList<RunRef> &parts, bool online);
    void showLog();
    /// Gives up the dashboard's tunnel and page, and the readings, until they are next looked at.
    void suspend();
    [[nodiscard]] const std::shared_ptr<Machine> &machine() const { return m_subject.machine; }
    [[nodiscard]] bool isBusy() const;
    /// Nothing would be cut short or forgotten if it were deleted.
    [[nodiscard]] bool isDispensable() const;
    void confirmDelete();

signals:
    void againRequested(const td::ui::Rerun &rerun);
    void partChosen(int index);
    void tabChosen(bool isLog);

protected:
    void showEvent(QShowEvent *event) override;

private:
    [[nodiscard]] QString actionKey() const;
    void updateHeader();
    void updateParts();
    void saveNote();
    [[nodiscard]] QStringList describe() const;
    void showRescuedFiles();
    void showStacks();
    void act(const QString &title, const RunsAction &action);
    void warnOfAbsentParts();

    Workspace &m_workspace;
    QString m_server;
    RunRef m_subject;
    QList<RunRef> m_parts;
    bool m_online = true;

    Job m_noting;
    QTimer m_clock;
    ProgressWatch m_progress;
    QLabel *m_title;
    Pill *m_state;
    QLabel *m_summary;
    QComboBox *m_part;
    QPushButton *m_share;
    QPushButton *m_again;
    QPushButton *m_debug;
    QPushButton *m_goFirst;
    QPushButton *m_stop;
    QPushButton *m_logIn;
    QPushButton *m_delete;
    Banner *m_banner;
    ShareCard *m_shareCard;
    QLineEdit *m_note;
    VerdictCard *m_verdict;
    CacheStatus *m_cache;
    PortLinks *m_ports;
    QTabWidget *m_tabs;
    DashboardTab *m_dashboard;
    RunCurves *m_curves;
    LogTab *m_log;
    FilesTab *m_files;
    ResourcesTab *m_resources;
    QWidget *m_shell;
    StacksTab *m_stacks = nullptr; ///< Made when it is first asked for.
};

} // namespace td::ui
