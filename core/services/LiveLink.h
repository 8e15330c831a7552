#pragma once

#include "core/base/Job.h"
#include "core/live/Session.h"

namespace td {

/// One of the account's Lives, with a session for as long as it is going. GUI thread.
class LiveLink : public QObject
{
    Q_OBJECT

public:
    LiveLink(QString server, RunRef live);

    [[nodiscard]] const QString &server() const { return m_server; }
    [[nodiscard]] const RunRef &subject() const { return m_subject; }
    void setRun(const Run &run);

    [[nodiscard]] const std::shared_ptr<live::Session> &session() const { return m_session; }
    [[nodiscard]] bool isConnected() const { return m_isConnected; }
    /// Begins a new session after failed().
    void reconnect(Prompter *prompter);

    /// Nothing if this computer was never asked to follow it.
    [[nodiscard]] const std::optional<live::Following> &following() const { return m_following; }
    /// Whether this window keeps the Live's files in step with a folder.
    [[nodiscard]] bool followsFiles() const
    {
        return m_following && !m_following->project.spec.code.isEmpty();
    }
    void follow(const live::Following &following);
    /// Notes the command that the user has typed. Unless the Live debugs a run, it then takes the
    /// parameters from traindock.yaml, and the command too if that has changed there.
    Result<> updateCommand(const std::optional<QString> &typed);
    void releaseHeld();

signals:
    void told(const td::live::Event &event);
    /// subject() or following() has changed.
    void changed();
    /// The terminals have to be attached again.
    void sessionReplaced();
    /// It has ended, and all that it has left is among its results now.
    void resultsGathered();
    void failed(const td::Error &error);

private:
    QString m_server;
    RunRef m_subject;
    std::optional<live::Following> m_following;
    std::shared_ptr<live::Session> m_session;
    bool m_isConnected = false;
    Job m_job;
};

} // namespace td
