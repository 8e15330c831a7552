#include "core/host/LocalHost.h"

#include "core/host/Tcp.h"

#include <QScopeGuard>

#include <csignal>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace td {
namespace {

using namespace std::chrono_literals;

class LocalProcess final : public Process
{
public:
    LocalProcess(Streams streams, pid_t pid) : Process(std::move(streams)), m_pid(pid) {}

    ~LocalProcess() override
    {
        if (m_exitCode)
            return;
        ::kill(-m_pid, SIGTERM);
        closeStreams();
        const auto deadline = Clock::now() + 2s;
        while (!reap(WNOHANG) && Clock::now() < deadline)
            (void)sleepFor(5ms, {});
        if (!m_exitCode) {
            ::kill(-m_pid, SIGKILL);
            reap(0);
        }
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
    std::optional<int> m_exitCode;
};

Result<pid_t> spawnShell(QByteArray script, const Process::Streams &streams)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    const auto cleanUp = qScopeGuard([&] {
        posix_spawn_file_actions_destroy(&actions);
        posix_spawnattr_destroy(&attributes);
    });
    posix_spawn_file_actions_adddup2(&actions, streams.input.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, streams.output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, streams.errors.get(), STDERR_FILENO);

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
    char *const arguments[] = {shell, flag, script.data(), nullptr};
    pid_t pid = 0;
    if (const int problem = ::posix_spawn(&pid, shell, &actions, &attributes, arguments, environ)) {
        return Error{ErrorCode::Failed,
                     Tr::tr("Cannot start a program: %1.").arg(systemMessage(problem)),
                     Tr::tr("Close some runs or programs and try again.")};
    }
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
    TD_TRY(pid, spawnShell(launcherScript(command, mode).toUtf8(), plumbing.command));
    return std::make_unique<LocalProcess>(std::move(plumbing.caller), pid);
}

Result<Fd> LocalHost::openStream(quint16 port, const Context &context)
{
    return connectTcp(u"127.0.0.1"_s, port, 5s, context.stop);
}

Result<std::unique_ptr<Forward>> LocalHost::forward(quint16 port, quint16 /*preferredLocalPort*/,
                                                    const Context & /*context*/)
{
    return std::make_unique<Forward>(port);
}

} // namespace td
