#pragma once

#include "core/results/SourcePlace.h"
#include "core/services/LiveLink.h"
#include "core/services/Workspace.h"
#include "ui/widgets/Pill.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTabWidget;

namespace td::ui {

class CommandTab;
class FilesTab;
class JupyterTab;
class LiveNotices;
class LogTab;

Badge badgeOf(const LiveLink &link);

/// One Live: its state, its actions and its tabs. After its end, only its files and its log are
/// left.
class LiveView : public QWidget
{
    Q_OBJECT

public:
    LiveView(LiveLink &link, Workspace &workspace);

    [[nodiscard]] const LiveLink *link() const { return &m_link; }

private:
    void take(const live::Event &event);
    void updateHeader();
    [[nodiscard]] QStringList describe() const;
    void tryCommand();
    void startRun();
    /// Asks the user first, unless it is certain that nothing is running there.
    void requestEnd();
    void confirmEnd();
    void end();
    void openPlace(const SourcePlace &place);

    LiveLink &m_link;
    Workspace &m_workspace;
    RunRef m_subject; ///< A copy for the tabs, which may outlive the link by a moment.
    live::SyncState m_sync;
    std::optional<std::chrono::seconds> m_idleLimit;
    std::optional<Error> m_interruption;
    QString m_arrived; ///< The last file that has come back.
    Job m_workCheck;
    QLabel *m_title;
    Pill *m_state;
    QLabel *m_summary;
    QPushButton *m_run;
    QPushButton *m_browser;
    QPushButton *m_end;
    QPushButton *m_delete;
    QPushButton *m_logIn;
    LiveNotices *m_notices;
    QTabWidget *m_tabs;
    CommandTab *m_command;
    JupyterTab *m_jupyter;
    FilesTab *m_files;
    LogTab *m_log;
};

} // namespace td::ui
