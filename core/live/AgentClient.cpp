#include "core/live/AgentClient.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/machine/Machine.h"
#include "core/run/RunList.h"
#include "core/run/RunShell.h"

#include <QRegularExpression>

namespace td::live {

using namespace std::chrono_literals;

AgentClient::AgentClient(RunRef live, CallQueue &calls, Publish publish, const Context &context)
    : m_live(std::move(live)), m_calls(calls), m_publish(std::move(publish)), m_context(context)
{}

Result<> AgentClient::attempt(const std::function<void()> &underWay)
{
    TD_CHECK(awaitStart());
    if (!m_live.run.isAlive())
        return {};
    const Result<Exit> exit = serveAgent(underWay);
    m_process.reset();
    const bool wasGreeted = std::exchange(m_isGreeted, false);
    m_ports.dropConnections();
    m_isRunKnown = false;
    TD_CHECK(exit);
    if (wasGreeted) { // If the agent has ended, its task is listed as alive for a moment longer.
        TD_CHECK(sleepFor(700ms, m_context.stop));
        TD_CHECK(awaitStart());
        if (!m_live.run.isAlive())
            return {};
    }
    constexpr int kMostUnanswered = 6;
    return Error{++m_unansweredAttempts < kMostUnanswered ? ErrorCode::ConnectionLost
                                                          : ErrorCode::Failed,
                 Tr::tr("%1 does not answer.").arg(m_live.run.record.name),
                 Tr::tr("Try again, or end it and start another."), lastLines(exit->errors, 10)};
}

void AgentClient::send(const Message &message)
{
    if (m_process)
        m_process->send(message.encoded());
}

void AgentClient::request(Message message)
{
    message.head["number"] = ++m_lastNumber;
    m_unconfirmed.push_back(std::move(message));
}

void AgentClient::start(const Message &message)
{
    if (m_sync)
        m_sync->catchUp(m_context);
    m_waitingStarts.append(message);
}

void AgentClient::attach(const QString &terminal, qint64 offset)
{
    m_offsets[terminal] = offset;
    send({{{"type", "attach"}, {"terminal", terminal}, {"offset", offset}}});
}

void AgentClient::follow(const Following &following)
{
    m_sync.reset();
    if (following.project.spec.code.isEmpty())
        return;
    m_sync.emplace(
        following, m_live.run.record.code.value_or(RunCode()).mountPoints,
        [this](const Message &message) { send(message); }, m_publish);
    m_sync->begin();
}

void AgentClient::releaseHeld()
{
    if (m_sync)
        m_sync->release();
}

void AgentClient::settle(std::shared_ptr<std::promise<void>> promise)
{
    if (m_sync)
        m_sync->settle(m_context);
    m_settleWaiters.append(std::move(promise));
}

void AgentClient::askIfWorking(std::shared_ptr<std::promise<bool>> promise)
{
    request({{{"type", "is-working"}}});
    m_workingWaiters.append(std::move(promise));
}

void AgentClient::listenForDebugger()
{
    const Result<quint16> port = m_ports.listen(Tool::Debugpy);
    m_publish(port ? Event(DebugPort{*port}) : Warning{port.error()});
}

Result<> AgentClient::awaitStart()
{
    Run &run = m_live.run;
    const auto isPending = [&run] {
        return run.job().value_or(SlurmJob()).isPending || (run.mayGoOn() && !run.isAlive());
    };
    for (Milliseconds pause = 100ms; !m_isRunKnown || isPending();
         pause = std::min(pause * 2, 3000ms)) {
        if (m_isRunKnown)
            TD_CHECK(sleepFor(pause, m_context.stop));
        TD_TRY(now, refreshRun(*m_live.machine, run, m_context));
        run = now;
        m_isRunKnown = true;
    }
    return {};
}

Result<Exit> AgentClient::serveAgent(const std::function<void()> &underWay)
{
    const Run &run = m_live.run;
    TD_TRY(process,
           startInRun(*m_live.machine, run,
                      Command::script(Script::load("live-connect"), {run.stateFolderInside()}),
                      StreamMode::Piped, m_context));
    m_process = std::move(process);
    greet();
    MessageReader reader;
    while (!m_process->hasEnded()) {
        work();
        TD_TRY(bytes, wait());
        reader.add(bytes);
        for (;;) {
            TD_TRY(message, reader.next());
            if (!message)
                break;
            TD_CHECK(take(*message));
            underWay();
        }
    }
    return m_process->finish(m_context.stop);
}

void AgentClient::greet()
{
    send({{{"type", "hello"}, {"client", m_name}}});
    for (const auto &[terminal, offset] : QMap(m_offsets).asKeyValueRange())
        attach(terminal, offset);
    if (m_sync)
        m_sync->begin();
    m_sentRequests = 0;
}

qint64 AgentClient::room() const
{
    return 256 * kKiB - m_process->queuedInput();
}

void AgentClient::work()
{
    for (const CallQueue::Call &call : m_calls.takeAll())
        call(*this);
    // Through sudo with a password, the end of the agent shows only when something is sent.
    if (Clock::now() >= m_nextPing) {
        m_nextPing = Clock::now() + 15s;
        send({{{"type", "ping"}}});
    }
    m_ports.work();
    if (m_sync)
        m_sync->work(room(), m_context);

    const bool hasFiles = !m_sync || m_sync->isAllSent();
    for (const Message &message : hasFiles ? std::exchange(m_waitingStarts, {}) : QList<Message>())
        request(message);
    // The files that went before a start may have been lost with the link too.
    for (; m_sentRequests < m_unconfirmed.size(); ++m_sentRequests) {
        if (!hasFiles && m_unconfirmed[m_sentRequests].type() == u"start")
            break;
        send(m_unconfirmed[m_sentRequests]);
    }
    const bool areStartsWaiting =
        !m_waitingStarts.isEmpty() || m_sentRequests < m_unconfirmed.size();
    if (m_sync && m_sync->isDisplaced() && (areStartsWaiting || !m_settleWaiters.isEmpty()))
        m_sync->reclaim();
    if (m_isGreeted && m_unconfirmed.empty() && (!m_sync || m_sync->isSettled())) {
        for (const auto &promise : std::exchange(m_settleWaiters, {}))
            promise->set_value();
    }
}

Result<QByteArray> AgentClient::wait()
{
    std::vector<pollfd> events{{m_calls.descriptor(), POLLIN, 0},
                               {m_sync ? m_sync->descriptor() : -1, POLLIN, 0}};
    m_ports.addEvents(events);
    const auto due = m_sync ? m_sync->dueAt(room() > 0) : std::nullopt;
    const auto limit = std::chrono::ceil<Milliseconds>(
        std::min(due.value_or(m_nextPing), m_nextPing) - Clock::now());
    return m_process->readBeside(events, limit, m_context.stop);
}

Result<> AgentClient::take(const Message &message)
{
    const QString type = message.type();
    if (type == u"unfollowed") // The agent holds back a start whose files it has ignored.
        m_sentRequests = 0;
    if (m_ports.take(message) || (m_sync && m_sync->take(message, m_context)))
        return {};
    if (type == u"hello")
        return takeHello(message);
    if (type == u"done") {
        while (!m_unconfirmed.empty() &&
               m_unconfirmed.front().number("number") <= message.number("number")) {
            m_unconfirmed.pop_front();
            m_sentRequests -= m_sentRequests > 0 ? 1 : 0;
        }
    } else if (type == u"idle") {
        IdleState state{std::chrono::seconds(message.number("limit"))};
        if (member(message.head, "left").is_number())
            state.left = std::chrono::seconds(message.number("left"));
        state.hasPrograms = message.flag("programs");
        m_publish(state);
    } else if (type == u"working") {
        for (const auto &promise : std::exchange(m_workingWaiters, {}))
            promise->set_value(message.flag("answer") || !m_waitingStarts.isEmpty());
    } else if (m_offsets.contains(message.text("terminal"))) {
        takeForTerminal(message);
    } else {
        takeForTool(message);
    }
    return {};
}

Result<> AgentClient::takeHello(const Message &message)
{
    if (message.number("version") != kProtocolVersion) {
        return Error{
            ErrorCode::InvalidInput,
            Tr::tr("%1 was started by another release of Traindock.").arg(m_live.run.record.name),
            Tr::tr("Open it with that release, or end it and start another.")};
    }
    m_isGreeted = true;
    m_unansweredAttempts = 0;
    m_publish(Connected{message.text("folder")});
    return {};
}

void AgentClient::takeForTerminal(const Message &message)
{
    const QString terminal = message.text("terminal");
    if (message.type() == u"output") {
        m_offsets[terminal] = message.number("end");
        m_publish(Output{terminal, message.body, message.number("end"), message.flag("error"),
                         message.flag("old"), message.number("skipped") > 0});
    } else if (message.type() == u"terminal") {
        TerminalState state{terminal, message.flag("running"), {}, message.flag("debugs")};
        if (member(message.head, "code").is_number())
            state.exitCode = int(message.number("code"));
        m_publish(state);
    } else if (message.type() == u"wants-input") {
        m_publish(InputWanted{terminal});
    }
}

void AgentClient::takeForTool(const Message &message)
{
    static const QRegularExpression plainToken(uR"(\A[0-9a-f]+\z)"_s);
    if (const auto tool = kToolNames.find(message.text("tool"))) {
        m_publish(ToolMissing{*tool});
    } else if (message.type() == u"jupyter-failed") {
        m_publish(JupyterFailed{{ErrorCode::Failed, Tr::tr("JupyterLab has ended at its start."),
                                 Tr::tr("Its own words are in the details."),
                                 lastLines(message.body, 15)}});
    } else if (const QString token = message.text("token"); token.contains(plainToken)) {
        const Result<quint16> port = m_ports.listen(Tool::Jupyter);
        m_publish(port ? Event(JupyterReady{
                             QUrl(u"http://127.0.0.1:%1/lab?token=%2"_s.arg(*port).arg(token))})
                       : JupyterFailed{port.error()});
    }
}

} // namespace td::live
