#include "app/cli/LiveConsole.h"

#include "app/cli/Console.h"
#include "core/base/Concurrent.h"
#include "core/base/Units.h"

#include <csignal>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

namespace td::cli {
namespace {

using namespace std::chrono_literals;

/// While it lives, each key goes to the program as it is typed, Ctrl-C too.
class RawTerminal
{
public:
    RawTerminal()
    {
        ::tcgetattr(STDIN_FILENO, &m_former);
        termios raw = m_former;
        ::cfmakeraw(&raw);
        ::tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    }
    ~RawTerminal() { ::tcsetattr(STDIN_FILENO, TCSADRAIN, &m_former); }
    Q_DISABLE_COPY_MOVE(RawTerminal)

private:
    termios m_former = {};
};

QSize consoleGrid()
{
    winsize size = {};
    ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return size.ws_col > 0 ? QSize(size.ws_col, size.ws_row) : QSize(80, 24);
}

/// The session's thread shows what comes, while the main thread passes stdin on.
class ProgramConsole
{
public:
    ProgramConsole(live::Session &session, live::Program program)
        : m_session(session), m_program(std::move(program))
    {}

    Result<ConsoleEnd> run(const Context &context)
    {
        m_session.attach(m_program.terminal);
        if (!m_program.hasPipes)
            m_session.resize(m_program.terminal, consoleGrid());
        m_session.start(m_program);
        // It outlives a cancel, to end the program and bring its edits home.
        Concurrent<> serving(Context(), [this](const Context &own) {
            Result<> result = m_session.serve(
                [this](const live::Event &event) {
                    std::visit([this](const auto &one) { show(one); }, event);
                },
                own);
            m_isOver = true;
            m_waker.wake();
            return result;
        });
        const Result<> passed = passInput(context);
        if (m_isOver && m_exitCode < 0) {
            TD_CHECK(serving.wait());
            return ConsoleEnd();
        }
        if (!passed)
            m_session.kill(m_program.terminal);
        m_session.keep(); // The answer tells whether others are at work.
        if (m_hasStarted && !m_isOver &&
            !m_session.settle((passed ? context : Context()).withDeadline(passed ? 5min : 5s)))
            note(Tr::tr("Not all files that were changed in Live have come back."));
        return ConsoleEnd{m_exitCode.load(), m_isInUse, !passed};
    }

private:
    Result<> passInput(const Context &context)
    {
        std::optional<RawTerminal> raw;
        QSize grid = consoleGrid();
        for (bool hasInput = true; m_waker.reset(), !m_isOver && m_exitCode < 0;) {
            if (m_hasStarted && !m_program.hasPipes && !raw)
                raw.emplace();
            std::vector<pollfd> events{{hasInput && m_wantsInput ? STDIN_FILENO : -1, POLLIN, 0},
                                       {m_waker.descriptor(), POLLIN, 0}};
            TD_CHECK(waitForEvents(events, context.stop,
                                   raw ? std::optional<Milliseconds>(250ms) : std::nullopt));
            if (raw && std::exchange(grid, consoleGrid()) != grid)
                m_session.resize(m_program.terminal, grid);
            if (events[0].revents == 0)
                continue;
            QByteArray bytes(256 * kKiB, Qt::Uninitialized);
            bytes.resize(
                std::max<qsizetype>(::read(STDIN_FILENO, bytes.data(), size_t(bytes.size())), 0));
            hasInput = !bytes.isEmpty();
            m_wantsInput = !m_program.hasPipes;
            m_session.type(m_program.terminal, bytes, !hasInput && m_program.hasPipes);
        }
        return {};
    }

    void note(const QString &text) const
    {
        printNote(u"Traindock: "_s + text);
        if (!m_program.hasPipes)
            std::fputc('\r', stderr);
    }

    void warn(const Error &warning) const { note(warning.toLine()); }

    void show(const live::Output &output)
    {
        if (output.followsGap && m_program.hasPipes)
            note(Tr::tr("Some output was dropped, because it was not read for a long time."));
        FILE *stream = output.isError ? stderr : stdout;
        std::fwrite(output.bytes.constData(), 1, size_t(output.bytes.size()), stream);
        if (std::fflush(stream) != 0 || std::ferror(stream) != 0)
            outputStop().request_stop();
        m_session.confirm(output);
    }

    void show(const live::TerminalState &state)
    {
        if (state.isRunning && !m_hasStarted)
            m_wantsInput = true;
        m_hasStarted = state.isRunning || state.exitCode;
        m_exitCode = state.exitCode.value_or(-1);
        m_waker.wake();
    }

    void show(const live::InputWanted & /*wish*/)
    {
        m_wantsInput = true;
        m_waker.wake();
    }

    void show(const live::Connected & /*connected*/)
    {
        if (std::exchange(m_isInterrupted, false))
            note(Tr::tr("Connected again."));
    }

    void show(const live::Interrupted &interrupted)
    {
        if (!std::exchange(m_isInterrupted, true))
            note(Tr::tr("%1 The command goes on, and Traindock tries again.")
                     .arg(interrupted.cause.message));
    }

    void show(const live::IdleState &state)
    {
        m_isInUse = state.hasPrograms;
        if (state.left)
            note(Tr::tr("Live is idle, and ends in %1 unless you use it.")
                     .arg(formatDuration(*state.left)));
    }

    void show(const live::SyncState &state)
    {
        if (state.problem && state.problemText() != m_sync.problemText())
            warn(*state.problem);
        if (state.held.size() > m_sync.held.size())
            note(live::describeHeld(state.held));
        m_sync = state;
    }

    void show(const live::Conflict &conflict) const { warn(conflict.toWarning()); }
    void show(const live::Warning &warning) const { warn(warning.error); }
    void show(const auto & /*other*/) const {}

    live::Session &m_session;
    const live::Program m_program;
    const Waker m_waker;
    std::atomic<bool> m_hasStarted = false;
    std::atomic<bool> m_wantsInput = false;
    std::atomic<bool> m_isInUse = false;
    std::atomic<bool> m_isOver = false;
    std::atomic<int> m_exitCode = -1;
    // The session's thread only.
    bool m_isInterrupted = false;
    live::SyncState m_sync;
};

} // namespace

Result<ConsoleEnd> runOnConsole(live::Session &session, live::Program program,
                                const Context &context)
{
    program.hasPipes = ::isatty(STDIN_FILENO) == 0 || ::isatty(STDOUT_FILENO) == 0;
    // A reader that goes away must not keep the Live from being ended.
    std::signal(SIGPIPE, SIG_IGN);
    return ProgramConsole(session, std::move(program)).run(context);
}

} // namespace td::cli
