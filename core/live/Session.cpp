#include "core/live/Session.h"

#include "core/base/Text.h"
#include "core/host/Persist.h"
#include "core/live/FolderSync.h"
#include "core/live/PortRelay.h"
#include "core/machine/Machine.h"
#include "core/run/RunList.h"
#include "core/run/RunShell.h"

#include <QRegularExpression>

#include <deque>

namespace td::live {

using namespace std::chrono_literals;

/// All that only the serving thread touches.
class Session::Link
{
public:
    Link(Session &session, Publish publish, const Context &context)
        : m_session(session),
          m_live(session.m_live),
          m_publish(std::move(publish)),
          m_context(context)
    {}

    /// Succeeds once the Live has ended.
    Result<> attempt(const std::function<void()> &underWay)
    {
        TD_CHECK(awaitStart());
        if (!m_live.run.isAlive())
            return {};
        const Result<Exit> exit = converse(underWay);
        m_process.reset();
        const bool wasGreeted = std::exchange(m_isGreeted, false);
        m_ports.dropConnections();
        m_isRunKnown = false;
        TD_CHECK(exit);
        if (wasGreeted) { // The task outlives its agent by a moment.
            TD_CHECK(sleepFor(700ms, m_context.stop));
            TD_CHECK(awaitStart());
            if (!m_live.run.isAlive())
                return {};
        }
        constexpr int kMostSilentTries = 6;
        return Error{
            ++m_silentTries < kMostSilentTries ? ErrorCode::ConnectionLost : ErrorCode::Failed,
            Tr::tr("%1 does not answer.").arg(m_live.run.record.name),
            Tr::tr("Try again, or end it and start another."), lastLines(exit->errors, 10)};
    }

    void send(const Message &message)
    {
        if (m_process)
            m_process->send(message.encoded());
    }

    /// It is kept until the agent says that it has it.
    void request(Message message)
    {
        message.head["number"] = ++m_lastNumber;
        m_unconfirmed.push_back(std::move(message));
    }

    void start(const Message &message)
    {
        catchUp();
        m_starts.append(message);
    }

    void attach(const QString &terminal, qint64 offset)
    {
        m_offsets[terminal] = offset;
        send({{{"type", "attach"}, {"terminal", terminal}, {"offset", offset}}});
    }

    void follow(const Following &following)
    {
        m_sync.reset();
        if (following.project.spec.code.isEmpty())
            return;
        m_sync.emplace(
            following, m_live.run.record.code.value_or(RunCode()).mountPoints,
            [this](const Message &message) { send(message); }, m_publish);
        m_sync->begin();
    }

    void releaseHeld()
    {
        if (m_sync)
            m_sync->release();
    }

    void settle(std::shared_ptr<std::promise<void>> promise)
    {
        if (m_sync)
            m_sync->settle(m_context);
        m_settlers.append(std::move(promise));
    }

    void listenForDebugger()
    {
        const Result<quint16> port = m_ports.listen(Tool::Debugpy);
        m_publish(port ? Event(DebugPort{*port}) : Warning{port.error()});
    }

private:
    Result<> awaitStart()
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

    Result<Exit> converse(const std::function<void()> &underWay)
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

    void greet()
    {
        send({{{"type", "hello"}, {"client", m_name}}});
        for (const auto &[terminal, offset] : QMap(m_offsets).asKeyValueRange())
            attach(terminal, offset);
        if (m_sync)
            m_sync->begin();
        m_sentRequests = 0;
    }

    void catchUp()
    {
        if (m_sync)
            m_sync->catchUp(m_context);
    }

    [[nodiscard]] qint64 room() const { return 256 * kKiB - m_process->queuedInput(); }

    void work()
    {
        m_session.m_waker.reset();
        std::unique_lock lock(m_session.m_mutex);
        const QList<Request> requests = std::exchange(m_session.m_requests, {});
        lock.unlock();
        for (const Request &one : requests)
            one(*this);
        // Through sudo with a password, the end of the agent shows only when something is sent.
        if (Clock::now() >= m_nextPing) {
            m_nextPing = Clock::now() + 15s;
            send({{{"type", "ping"}}});
        }
        m_ports.work();
        if (m_sync)
            m_sync->work(room(), m_context);

        const bool hasFiles = !m_sync || m_sync->isAllSent();
        for (const Message &message : hasFiles ? std::exchange(m_starts, {}) : QList<Message>())
            request(message);
        // The files that went before a start may have been lost with the link too.
        for (; m_sentRequests < m_unconfirmed.size(); ++m_sentRequests) {
            if (!hasFiles && m_unconfirmed[m_sentRequests].type() == u"start")
                break;
            send(m_unconfirmed[m_sentRequests]);
        }
        const bool areStartsWaiting = !m_starts.isEmpty() || m_sentRequests < m_unconfirmed.size();
        if (m_sync && m_sync->isDisplaced() && (areStartsWaiting || !m_settlers.isEmpty()))
            m_sync->reclaim();
        if (m_isGreeted && m_unconfirmed.empty() && (!m_sync || m_sync->isSettled())) {
            for (const auto &promise : std::exchange(m_settlers, {}))
                promise->set_value();
        }
    }

    Result<QByteArray> wait()
    {
        std::vector<pollfd> events{{m_session.m_waker.descriptor(), POLLIN, 0},
                                   {m_sync ? m_sync->descriptor() : -1, POLLIN, 0}};
        m_ports.addEvents(events);
        const auto due = m_sync ? m_sync->dueAt(room() > 0) : std::nullopt;
        const auto limit = std::chrono::ceil<Milliseconds>(
            std::min(due.value_or(m_nextPing), m_nextPing) - Clock::now());
        return m_process->readBeside(events, limit, m_context.stop);
    }

    Result<> take(const Message &message)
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
        } else if (m_offsets.contains(message.text("terminal"))) {
            takeForTerminal(message);
        } else {
            takeForTool(message);
        }
        return {};
    }

    Result<> takeHello(const Message &message)
    {
        if (message.number("version") != kProtocolVersion) {
            return Error{ErrorCode::InvalidInput,
                         Tr::tr("%1 was started by another release of Traindock.")
                             .arg(m_live.run.record.name),
                         Tr::tr("Open it with that release, or end it and start another.")};
        }
        m_isGreeted = true;
        m_silentTries = 0;
        m_publish(Connected{message.text("folder")});
        return {};
    }

    void takeForTerminal(const Message &message)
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

    void takeForTool(const Message &message)
    {
        static const QRegularExpression plainToken(uR"(\A[0-9a-f]+\z)"_s);
        if (const auto tool = kToolNames.find(message.text("tool"))) {
            m_publish(ToolMissing{*tool});
        } else if (message.type() == u"jupyter-failed") {
            m_publish(JupyterFailed{
                {ErrorCode::Failed, Tr::tr("JupyterLab has ended at its start."),
                 Tr::tr("Its own words are in the details."), lastLines(message.body, 15)}});
        } else if (const QString token = message.text("token"); token.contains(plainToken)) {
            const Result<quint16> port = m_ports.listen(Tool::Jupyter);
            m_publish(port ? Event(JupyterReady{
                                 QUrl(u"http://127.0.0.1:%1/lab?token=%2"_s.arg(*port).arg(token))})
                           : JupyterFailed{port.error()});
        }
    }

    Session &m_session;
    RunRef m_live;
    Publish m_publish;
    const Context &m_context;
    const QString m_name = randomHex(16);
    std::unique_ptr<Process> m_process;
    bool m_isRunKnown = m_live.run.isAlive();
    bool m_isGreeted = false;
    int m_silentTries = 0;
    Clock::time_point m_nextPing;
    std::optional<FolderSync> m_sync;
    PortRelay m_ports{[this](const Message &message) { send(message); }};
    QMap<QString, qint64> m_offsets; ///< Of the output that has come, by terminal.
    QList<Message> m_starts;         ///< They wait for the files.
    std::deque<Message> m_unconfirmed;
    size_t m_sentRequests = 0; ///< Those of them that have gone over this link.
    qint64 m_lastNumber = 0;
    QList<std::shared_ptr<std::promise<void>>> m_settlers;
};

Program shellProgram(const QString &terminal)
{
    return {.terminal = terminal, .code = QString::fromUtf8(kPlainShell), .prompts = true};
}

Session::Session(RunRef live, std::optional<Following> following) : m_live(std::move(live))
{
    if (following)
        follow(*following);
}

Result<> Session::serve(const Publish &publish, const Context &context)
{
    struct Interruptions final : Reporter
    {
        explicit Interruptions(const Publish &target) : publish(target) {}
        void interrupted(const Error &cause) override { publish(Interrupted{cause}); }
        const Publish &publish;
    } reporter(publish);
    const Context own = context.reportingTo(reporter);
    Link link(*this, publish, own);
    return persist(own, [&, isFirst = true](const std::function<void()> &underWay) mutable {
        if (std::exchange(isFirst, false))
            underWay();
        return link.attempt(underWay);
    });
}

void Session::post(Request request)
{
    const std::lock_guard lock(m_mutex);
    m_requests.append(std::move(request));
    m_waker.wake();
}

void Session::attach(const QString &terminal)
{
    post([terminal](Link &link) { link.attach(terminal, 0); });
}

void Session::confirm(const Output &output)
{
    const Message message{
        {{"type", "shown"}, {"terminal", output.terminal}, {"offset", output.end}}};
    post([message](Link &link) { link.send(message); });
}

void Session::start(const Program &program)
{
    const Message message{{{"type", "start"},
                           {"terminal", program.terminal},
                           {"restarts", program.restarts},
                           {"prompts", program.prompts},
                           {"debugs", program.debugs},
                           {"pipes", program.hasPipes},
                           {"lossless", program.hasPipes}},
                          program.code.toUtf8()};
    post([message](Link &link) { link.start(message); });
}

void Session::kill(const QString &terminal)
{
    post([terminal](Link &link) { link.request({{{"type", "kill"}, {"terminal", terminal}}}); });
}

void Session::type(const QString &terminal, const QByteArray &bytes, bool isLast)
{
    const Message message{{{"type", "input"}, {"terminal", terminal}, {"last", isLast}}, bytes};
    post([message](Link &link) { link.request(message); });
}

void Session::resize(const QString &terminal, QSize grid)
{
    const Message message{{{"type", "resize"},
                           {"terminal", terminal},
                           {"columns", grid.width()},
                           {"rows", grid.height()}}};
    post([message](Link &link) { link.request(message); });
}

void Session::openJupyter(bool isDark)
{
    post([isDark](Link &link) { link.request({{{"type", "open-jupyter"}, {"dark", isDark}}}); });
}

void Session::listenForDebugger()
{
    post([](Link &link) { link.listenForDebugger(); });
}

void Session::keep(std::optional<std::chrono::seconds> idleLimit)
{
    Message message{{{"type", "keep"}}};
    if (idleLimit)
        message.head["idleSeconds"] = idleLimit->count();
    post([message](Link &link) { link.request(message); });
}

void Session::follow(const Following &following)
{
    post([following](Link &link) { link.follow(following); });
}

void Session::releaseHeld()
{
    post([](Link &link) { link.releaseHeld(); });
}

Result<> Session::settle(const Context &context)
{
    auto promise = std::make_shared<std::promise<void>>();
    const std::future<void> settled = promise->get_future();
    post([promise](Link &link) { link.settle(promise); });
    while (settled.wait_for(20ms) != std::future_status::ready)
        TD_CHECK(context.checkStop());
    return {};
}

} // namespace td::live
