#pragma once

#include "core/base/Job.h"
#include "core/run/Launch.h"
#include "ui/widgets/Parts.h"

class QTabWidget;

namespace td::ui {

class Banner;
class LaunchProgress;
class ProjectEditor;
class ServerPicker;
class Workspace;

/// One project: its settings, the server to run on, and the Run button.
class ProjectView : public QWidget
{
    Q_OBJECT

public:
    ProjectView(Workspace &workspace, const QString &folder);

    /// False, with a message in place, if there is no such server.
    bool setServer(const QString &server);
    void run();
    [[nodiscard]] bool isLaunching() const { return m_job.isRunning(); }

signals:
    void launchingChanged();
    /// Only if the user is still looking at this project.
    void launched(const QString &server, const QString &runId);
    void closeRequested();

private:
    void start(const LaunchRequest &request, const QString &server);
    void finish(const QString &server, const Result<Run> &result);

    Workspace &m_workspace;
    QString m_folder;
    Job m_job;
    ProjectEditor *m_editor;
    LaunchProgress *m_progress;
    ServerPicker *m_server;
    Banner *m_error;
    Banner *m_warning;
    QTabWidget *m_tabs;
};

} // namespace td::ui
