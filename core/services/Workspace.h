#pragma once

#include "core/base/Job.h"
#include "core/machine/Machine.h"
#include "core/run/Run.h"
#include "core/services/Activities.h"

#include <QHash>
#include <QTimer>

#include <map>

namespace td {

class CopyKeeper;
class FinishWatch;
class LiveKeeper;
class RunMonitor;
class TunnelKeeper;

/// What the pages share: the settings, each server's Machine, RunMonitor and tunnels, and the
/// way to ask the user. A server is known by its saved name, or by kLocalServerName. GUI thread.
class Workspace : public QObject
{
    Q_OBJECT

public:
    Workspace(SettingsStore store, QString sshConfigFile, Prompter &prompter);
    ~Workspace() override;

    /// Reads the settings and starts following the servers.
    void load();
    [[nodiscard]] const Settings &settings() const { return m_settings; }
    Result<> changeSettings(const std::function<Result<>(Settings &)> &change);

    Result<> changeServer(const QString &server, const std::function<void(SavedServer &)> &change);

    [[nodiscard]] const QString &sshConfigFile() const { return m_sshConfigFile; }
    [[nodiscard]] Prompter *prompter() const { return &m_prompter; }
    /// This computer first.
    [[nodiscard]] QStringList serverNames() const;
    /// The names of the images of all runs, as far as they are known.
    [[nodiscard]] QSet<QString> imagesOfRuns() const;
    [[nodiscard]] static QString serverTitle(const QString &server);
    /// Both are null for a server that is not, or no longer, known.
    [[nodiscard]] RunMonitor *monitor(const QString &server) const;
    [[nodiscard]] std::shared_ptr<Machine> machine(const QString &server) const;

    [[nodiscard]] Activities &activities() { return m_activities; }
    [[nodiscard]] CopyKeeper &copies() const { return *m_copies; }
    [[nodiscard]] FinishWatch &finishes() const { return *m_finishes; }
    [[nodiscard]] LiveKeeper &lives() const { return *m_lives; }

signals:
    void settingsChanged();
    /// Anyone emits this to bring a run into view.
    void runRequested(const QString &server, const QString &runId);
    /// A run of the user's own has ended since it was last seen, perhaps in an earlier start.
    /// See RunMonitor::ended().
    void runEnded(const QString &server, const td::Run &run, bool wasMissed);
    /// A server came or went, went on or off line, or its runs changed.
    void serversChanged();
    void warned(const td::Error &warning);
    /// A job has begun that belongs in the activity strip.
    void activityStarted(td::Job *job, const QString &title);

private:
    struct Server
    {
        std::unique_ptr<RunMonitor> monitor;
        std::unique_ptr<TunnelKeeper> tunnels;
    };

    void apply(const Settings &settings);
    /// The user's own, and those for the ports of living runs.
    void keepTunnels(const QString &server);

    SettingsStore m_store;
    QString m_sshConfigFile;
    Prompter &m_prompter;
    Activities m_activities;
    Settings m_settings;
    QTimer m_serverNews; ///< Makes one signal of what many servers say at once.
    std::map<QString, Server> m_servers;
    std::unique_ptr<CopyKeeper> m_copies;
    std::unique_ptr<FinishWatch> m_finishes;
    std::unique_ptr<LiveKeeper> m_lives;
};

} // namespace td
