#include "core/host/LocalHost.h"

#include "core/host/Tcp.h"

#include <QScopeGuard>

#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace td {
namespace {

using namespace std::chrono_literals;

class LocalProcess final : public TerminalProcess
{
public:
    LocalProcess(Streams streams, pid_t pid, Fd terminal = {})
        : TerminalProcess(std::move(streams)), m_pid(pid), m_terminal(std::move(terminal))
    {}

    ~LocalProcess() override
    {
        if (m_exitCode)
            return;
        ::kill(-m_pid, SIGTERM);
        closeStreams();
        m_terminal.close();
        const auto deadline = Clock::now() + 2s;
        while (!reap(WNOHANG) && Clock::now() < deadline)
            (void)sleepFor(5ms, {});
        if (!m_exitCode && ::kill(m_pid, SIGKILL) == 0) {
            ::kill(-m_pid, SIGKILL);
            reap(0);
        }
    }

    void resize(QSize grid) override
    {
        const winsize size{ushort(grid.height()), ushort(grid.width()), 0, 0};
        ::ioctl(m_terminal.get(), TIOCSWINSZ, &size);
    }

private:
    Result<int> waitForExit(const std::stop_token &stop) override
    {
        for (Milliseconds pause = 1ms; !reap(WNOHANG); pause = std::min(pause * 2, 100ms))
            TD_CHECK(sleepFor(pause, stop));
        return *m_exitCode;
    }

    bool reap(int options)
    {
        int status = 0;
        if (m_exitCode)
            return true;
        const pid_t reaped = ::waitpid(m_pid, &status, options);
        if (reaped == m_pid)
            m_exitCode = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        else if (reaped < 0 && errno == ECHILD)
            m_exitCode = 255;
        return m_exitCode.has_value();
    }

    pid_t m_pid;
    Fd m_terminal;
    std::optional<int> m_exitCode;
};

Error cannotStart(int problem)
{
    return {ErrorCode::Failed, Tr::tr("Cannot start a program: %1.").arg(systemMessage(problem)),
            Tr::tr("Close some runs or programs and try again.")};
}

/// Runs the script in a session of its own, on `streams` or else on the terminal at that path.
Result<pid_t> spawnShell(const QString &script, const Process::Streams &streams,
                         const char *terminal = nullptr)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    const auto cleanUp = qScopeGuard([&] {
        posix_spawn_file_actions_destroy(&actions);
        posix_spawnattr_destroy(&attributes);
    });
    for (int target = 0; const Fd *stream : {&streams.input, &streams.output, &streams.errors}) {
        if (terminal)
            posix_spawn_file_actions_addopen(&actions, target++, terminal, O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(&actions, stream->get(), target++);
    }

    // The command must not inherit signals that this program blocks or ignores.
    sigset_t signalSet;
    sigemptyset(&signalSet);
    posix_spawnattr_setsigmask(&attributes, &signalSet);
    sigfillset(&signalSet);
    posix_spawnattr_setsigdefault(&attributes, &signalSet);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    char shell[] = "/bin/sh";
    char flag[] = "-c";
    QByteArray text = script.toUtf8();
    char *const arguments[] = {shell, flag, text.data(), nullptr};
    pid_t pid = 0;
    if (const int problem = ::posix_spawn(&pid, shell, &actions, &attributes, arguments, environ))
        return cannotStart(problem);
    return pid;
}

} // namespace

QString LocalHost::name() const
{
    return Tr::tr("this computer");
}

Result<std::unique_ptr<Process>> LocalHost::start(const Command &command, StreamMode mode,
                                                  const Context &context)
{
    TD_CHECK(context.checkStop());
    TD_TRY(plumbing, makePlumbing());
    TD_TRY(pid, spawnShell(launcherScript(command, mode), plumbing.command));
    return std::make_unique<LocalProcess>(std::move(plumbing.caller), pid);
}

Result<std::unique_ptr<Process>> LocalHost::startOn(Fd socket, const QString &script)
{
    TD_TRY(errors, makeSocketPair());
    Fd input = socket.duplicate();
    TD_TRY(pid, spawnShell(script, {std::move(input), std::move(socket), std::move(errors.far)}));
    return std::make_unique<LocalProcess>(Process::Streams{{}, {}, std::move(errors.near)}, pid);
}

Result<std::unique_ptr<TerminalProcess>>
LocalHost::openTerminal(const std::optional<Command> &command, QSize grid,
                        const Context & /*context*/)
{
    Fd master(::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
    std::array<char, 128> path{};
    if (!master || ::unlockpt(master.get()) != 0 ||
        ::ptsname_r(master.get(), path.data(), path.size()) != 0)
        return cannotStart(errno);
    const QString program = command ? command->toShell() : u"\"${SHELL:-/bin/sh}\" -l"_s;
    const QString script = u"cd; stty cols %1 rows %2; export TERM=%3; exec %4"_s.arg(
        QString::number(grid.width()), QString::number(grid.height()),
        QLatin1StringView(kTerminalType), program);
    TD_TRY(pid, spawnShell(script, {}, path.data()));
    Process::Streams streams{master.duplicate(), master.duplicate(), {}};
    return std::make_unique<LocalProcess>(std::move(streams), pid, std::move(master));
}

Result<Fd> LocalHost::openStream(quint16 port, const Context &context)
{
    return connectTcp(u"127.0.0.1"_s, port, 5s, context.stop);
}

Result<std::unique_ptr<Forward>> LocalHost::forward(const ForwardRequest &request)
{
    return std::make_unique<Forward>(request.port);
}

} // namespace td
