#pragma once

#include "core/base/Job.h"
#include "core/launch/Launch.h"
#include "core/services/Workspace.h"
#include "ui/widgets/Parts.h"

#include <QPointer>

class QSpinBox;
class QTabWidget;

namespace td::ui {

class Banner;
class LaunchOptions;
class LaunchProgress;
class PlatformBar;
class ServerPicker;

/// The page around a form of settings that launches them: where, how, the Run button, trust, the
/// steps and what went wrong.
class LaunchPanel : public QWidget
{
    Q_OBJECT

public:
    struct Parts
    {
        QWidget *title;
        QWidget *subtitle;
        QPushButton *close;
        QWidget *settings;
        /// Nothing if the settings have a fault, which they then show themselves.
        std::function<std::optional<LaunchRequest>()> request;
    };

    LaunchPanel(Workspace &workspace, Parts parts);

    [[nodiscard]] QString server() const;
    /// False, with a message in place, if there is no such server.
    bool setServer(const QString &server);
    /// Those that train together with server().
    void setOtherServers(const QStringList &servers);
    void setWaitsForGpus(bool waits);
    /// Makes the Run button tell how many trials it would queue, and says what the server will not
    /// do as the settings ask.
    void showProject(const QString &folder, const Spec &spec);
    void run() { begin(Action::Run); }
    [[nodiscard]] bool isLaunching() const { return m_job && m_job->isRunning(); }
    void showWarning(const Error &warning);

signals:
    void serverChanged(const QString &server);
    /// The user has agreed to what the request asks for, and it is about to start.
    void confirmed(const td::LaunchRequest &request, const QString &server);
    void launchingChanged();
    /// The launch has failed for that, and the settings are in view again.
    void codeTooBig();
    /// For a sweep, `run` is one of its trials.
    void launched(const QString &server, const td::Run &run);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    enum class Action { Run, RunOnce, Rebuild, Live, Preview };

    QWidget *makeOptions();
    void showOptions();
    void prepareShells();
    void begin(Action action);
    void start(Action action, const LaunchRequest &request, const QStringList &servers);
    /// False unless one of the servers has such a Live open.
    bool returnToLive(const LaunchRequest &request, const QStringList &servers);
    void queueSweep(Action action, const LaunchRequest &request, const QStringList &servers);
    void launchOn(Action action, const LaunchRequest &request, const QStringList &servers);
    void follow(Job *job);
    void finish(const QString &server, const Run &run, const Job *dashboard);
    void fail(Action action, const QString &project, const Error &error);

    Workspace &m_workspace;
    Parts m_parts;
    QPointer<Job> m_job;  ///< The workspace's activities own it.
    ReadyShells m_shells; ///< For the first commands of a launch, while Run is in view.
    QString m_trusted;
    QString m_idEnding; ///< Lasts until a launch, so that the command shown is the one that runs.
    QList<Error> m_holding; ///< Of the latest launch.
    OverruledWarnings m_overruled;
    bool m_hasSweep = false;
    LaunchProgress *m_progress;
    ServerPicker *m_server;
    QPushButton *m_run;
    LaunchOptions *m_options;
    QSpinBox *m_atOnce;
    QPushButton *m_runOnce;
    PlatformBar *m_platform;
    Banner *m_error;
    Banner *m_warning;
    QTabWidget *m_tabs;
};

} // namespace td::ui
