#include "tests/support/LiveUser.h"

#include "core/base/Text.h"
#include "core/launch/Launch.h"

namespace td::test {

void writeLiveProject(const QString &folder, const QByteArray &script, const QByteArray &yaml)
{
    writeFile(folder + u"/train.py"_s, script);
    writeFile(folder + u"/traindock.yaml"_s,
              "name: job\ncode: .\ndashboard: none\nimage: {use: '" +
                  lab::image("python").toUtf8() + "'}\n" +
                  (yaml.contains("command:") ? yaml : "command: python train.py\n" + yaml) + '\n');
}

RunRef LiveUser::open(const std::shared_ptr<Machine> &server, const QString &folder,
                      int idleSeconds)
{
    const LaunchRequest request{
        .project = followingOf(folder).project, .purpose = Purpose::Live, .live = {idleSeconds}};
    const Result<Run> run = launch(request, *Machine::local(), *server, {});
    if (!run)
        QTest::qFail(describe(run).constData(), __FILE__, __LINE__);
    return {server, run.value_or(Run())};
}

live::Following LiveUser::followingOf(const QString &folder)
{
    return {loadProject(folder).value_or(Project())};
}

LiveUser::LiveUser(const RunRef &live, const std::optional<live::Following> &following)
    : m_session(std::make_shared<live::Session>(live, following))
{
    m_job.follow<live::Event>(
        [session = m_session](const Context &context, const auto &publish) {
            return session->serve(publish, context);
        },
        [this](const live::Event &event) {
            if (const auto *output = std::get_if<live::Output>(&event)) {
                screens[output->terminal] += QString::fromUtf8(output->bytes);
                m_session->confirm(*output);
                return;
            }
            if (const auto *state = std::get_if<live::TerminalState>(&event))
                states[state->terminal] = *state;
            m_events.append(event);
        },
        [this](const Result<> &result) { outcome = result; });
}

void LiveUser::start(const QString &terminal, const QString &code, bool hasPipes)
{
    m_session->attach(terminal);
    m_session->start({.terminal = terminal, .code = code, .hasPipes = hasPipes});
}

QString LiveUser::run(const QString &code)
{
    const QString terminal = randomHex(8);
    start(terminal, code, true);
    std::ignore = QTest::qWaitFor([&] { return states[terminal].exitCode || outcome; }, 60'000);
    if (states[terminal].exitCode != 0)
        QTest::qFail(qPrintable(code + u": "_s + screens[terminal]), __FILE__, __LINE__);
    return screens.take(terminal).trimmed();
}

void LiveUser::settle()
{
    VERIFY_OK(m_session->settle(Context().withDeadline(std::chrono::seconds(60))));
    QCoreApplication::processEvents();
}

} // namespace td::test
