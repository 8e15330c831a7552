#include "core/host/TerminalLink.h"

namespace td {

void TerminalLink::type(const QByteArray &bytes)
{
    const std::lock_guard lock(m_mutex);
    m_typed += bytes;
    m_waker.wake();
}

void TerminalLink::resize(QSize grid)
{
    const std::lock_guard lock(m_mutex);
    m_grid = grid;
    m_waker.wake();
}

Result<int> TerminalLink::serve(Host &host, const std::optional<Command> &command,
                                const Context &context)
{
    std::unique_lock lock(m_mutex);
    QSize grid = m_grid;
    lock.unlock();
    TD_TRY(process, host.openTerminal(command, grid, context));
    while (!process->hasEnded()) {
        m_waker.reset();
        lock.lock();
        process->send(std::exchange(m_typed, {}));
        if (std::exchange(grid, m_grid) != m_grid)
            process->resize(grid);
        lock.unlock();
        TD_TRY(piece, process->readUnlessWoken(m_waker, context.stop));
        if (!piece.isEmpty())
            context.report->output(piece);
    }
    TD_TRY(exit, process->finish(context.stop));
    return exit.code;
}

} // namespace td
