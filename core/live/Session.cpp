#include "core/live/Session.h"

#include "core/host/Persist.h"
#include "core/live/AgentClient.h"
#include "core/run/RunShell.h"

namespace td::live {
namespace {

template <typename Value>
Result<> waitUntilReady(const std::future<Value> &future, const Context &context)
{
    while (future.wait_for(Milliseconds(20)) != std::future_status::ready)
        TD_CHECK(context.checkStop());
    return {};
}

} // namespace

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
    AgentClient client(m_live, m_calls, publish, own);
    return persist(own, [&, isFirst = true](const std::function<void()> &underWay) mutable {
        if (std::exchange(isFirst, false))
            underWay();
        return client.attempt(underWay);
    });
}

void Session::attach(const QString &terminal)
{
    m_calls.post([terminal](AgentClient &client) { client.attach(terminal, 0); });
}

void Session::confirm(const Output &output)
{
    const Message message{
        {{"type", "shown"}, {"terminal", output.terminal}, {"offset", output.end}}};
    m_calls.post([message](AgentClient &client) { client.send(message); });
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
    m_calls.post([message](AgentClient &client) { client.start(message); });
}

void Session::kill(const QString &terminal)
{
    m_calls.post([terminal](AgentClient &client) {
        client.request({{{"type", "kill"}, {"terminal", terminal}}});
    });
}

void Session::type(const QString &terminal, const QByteArray &bytes, bool isLast)
{
    const Message message{{{"type", "input"}, {"terminal", terminal}, {"last", isLast}}, bytes};
    m_calls.post([message](AgentClient &client) { client.request(message); });
}

void Session::resize(const QString &terminal, QSize grid)
{
    const Message message{{{"type", "resize"},
                           {"terminal", terminal},
                           {"columns", grid.width()},
                           {"rows", grid.height()}}};
    m_calls.post([message](AgentClient &client) { client.request(message); });
}

void Session::openJupyter(bool isDark)
{
    m_calls.post([isDark](AgentClient &client) {
        client.request({{{"type", "open-jupyter"}, {"dark", isDark}}});
    });
}

void Session::listenForDebugger()
{
    m_calls.post([](AgentClient &client) { client.listenForDebugger(); });
}

void Session::keep(std::optional<std::chrono::seconds> idleLimit)
{
    Message message{{{"type", "keep"}}};
    if (idleLimit)
        message.head["idleSeconds"] = idleLimit->count();
    m_calls.post([message](AgentClient &client) { client.request(message); });
}

void Session::follow(const Following &following)
{
    m_calls.post([following](AgentClient &client) { client.follow(following); });
}

void Session::releaseHeld()
{
    m_calls.post([](AgentClient &client) { client.releaseHeld(); });
}

Result<> Session::settle(const Context &context)
{
    auto promise = std::make_shared<std::promise<void>>();
    const std::future<void> settled = promise->get_future();
    m_calls.post([promise](AgentClient &client) { client.settle(promise); });
    return waitUntilReady(settled, context);
}

Result<bool> Session::isWorking(const Context &context)
{
    auto promise = std::make_shared<std::promise<bool>>();
    std::future<bool> answer = promise->get_future();
    m_calls.post([promise](AgentClient &client) { client.askIfWorking(promise); });
    TD_CHECK(waitUntilReady(answer, context));
    return answer.get();
}

} // namespace td::live
