#pragma once

#include "core/base/Job.h"
#include "core/run/RunList.h"

#include <QTimer>

namespace td {

/// Keeps one server's list of runs current. By itself it never asks the user anything, and it
/// never repeats a rejected password.
class RunMonitor : public QObject
{
    Q_OBJECT

public:
    enum class State { Connecting, Online, Offline };

    /// `identity` names the server in the cache of last known runs.
    RunMonitor(std::shared_ptr<Machine> machine, QString identity);

    /// Starts afresh. With a prompter, it may ask what the login needs.
    void refresh(Prompter *prompter = nullptr);
    /// Asks the server nothing for a few seconds, which leaves its engine and sessions to a launch.
    void standBack();
    /// Lists runs that were just launched, ahead of the server's own word.
    void add(const QList<Run> &runs);
    /// Likewise for a note that was just saved.
    void setNote(const QString &runId, const QString &note);

    [[nodiscard]] const std::shared_ptr<Machine> &machine() const { return m_machine; }
    [[nodiscard]] State state() const { return m_state; }
    /// It was online, and is trying to be again.
    [[nodiscard]] bool isReconnecting() const;

    /// Why it is offline.
    [[nodiscard]] const Error &problem() const { return m_problem; }
    /// Everyone's. While offline, the last that was known.
    [[nodiscard]] const QList<Run> &runs() const { return m_runs; }

signals:
    void changed();
    void cameOnline();
    /// `wasMissed` is true if the run had ended before the server was first reached.
    void ended(const td::Run &run, bool wasMissed);

private:
    void take(const QList<Run> &runs, bool isLive);
    void failed(const Error &error);

    std::shared_ptr<Machine> m_machine;
    QString m_identity;
    std::shared_ptr<RunLister> m_lister = std::make_shared<RunLister>();
    Job m_job{Priority::Background};
    QTimer m_retry;
    int m_failures = 0;
    bool m_knowsRuns = false;
    bool m_wasOnline = false;
    State m_state = State::Connecting;
    Error m_problem;
    QList<Run> m_runs;
};

} // namespace td
