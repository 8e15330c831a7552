#pragma once

#include "core/base/Text.h"
#include "core/live/CallQueue.h"
#include "core/live/FolderSync.h"
#include "core/live/PortRelay.h"

#include <deque>
#include <future>

namespace td::live {

/// Speaks the protocol with a Live's agent, and keeps what has to outlast a lost link. Only the
/// thread in Session::serve() uses it. Other threads reach it through the CallQueue.
class AgentClient
{
public:
    AgentClient(RunRef live, CallQueue &calls, Publish publish, const Context &context);
    Q_DISABLE_COPY_MOVE(AgentClient)

    /// Connects, and serves until the link is lost. Succeeds once the Live has ended.
    Result<> attempt(const std::function<void()> &underWay);

    /// Sends a message that may be lost with the link.
    void send(const Message &message);
    /// Numbers the message, and repeats it on each new link until the agent has confirmed it.
    void request(Message message);
    /// Like request(), but it waits until all files that were saved before have been sent.
    void start(const Message &message);
    void attach(const QString &terminal, qint64 offset);
    void follow(const Following &following);
    void releaseHeld();
    /// Fulfils the promise once each side has the other's files.
    void settle(std::shared_ptr<std::promise<void>> promise);
    /// Fulfils the promise with the answer to Session::isWorking().
    void askIfWorking(std::shared_ptr<std::promise<bool>> promise);
    void listenForDebugger();

private:
    /// Returns once the Live is running or has ended.
    Result<> awaitStart();
    Result<Exit> serveAgent(const std::function<void()> &underWay);
    void greet();
    /// How many more bytes of files may be queued for the agent.
    [[nodiscard]] qint64 room() const;
    void work();
    /// Waits until there is something to do, and gives the bytes that have come from the agent.
    Result<QByteArray> wait();
    Result<> take(const Message &message);
    Result<> takeHello(const Message &message);
    void takeForTerminal(const Message &message);
    void takeForTool(const Message &message);

    RunRef m_live;
    CallQueue &m_calls;
    Publish m_publish;
    const Context &m_context;
    const QString m_name = randomHex(16); ///< The agent recognises this client by it on a new link.
    std::unique_ptr<Process> m_process;
    bool m_isRunKnown = m_live.run.isAlive();
    bool m_isGreeted = false;
    int m_unansweredAttempts = 0;
    Clock::time_point m_nextPing;
    std::optional<FolderSync> m_sync;
    PortRelay m_ports{[this](const Message &message) { send(message); }};
    QMap<QString, qint64> m_offsets; ///< How much output has come from each terminal.
    QList<Message> m_waitingStarts;  ///< They become requests once the files have been sent.
    std::deque<Message> m_unconfirmed;
    size_t m_sentRequests = 0; ///< How many of the unconfirmed ones have gone over this link.
    qint64 m_lastNumber = 0;
    QList<std::shared_ptr<std::promise<void>>> m_settleWaiters;
    QList<std::shared_ptr<std::promise<bool>>> m_workingWaiters;
};

} // namespace td::live
