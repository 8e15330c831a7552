#pragma once

#include "core/host/Host.h"

#include <mutex>

namespace td {

/// Carries keys and sizes from the GUI thread to the worker that serves a terminal.
class TerminalLink
{
public:
    explicit TerminalLink(QSize grid) : m_grid(grid) {}

    // Any thread; neither waits.
    void type(const QByteArray &bytes);
    void resize(QSize grid);

    /// Runs the command, or the login shell, and writes the screen's bytes to the context's
    /// reporter. Gives the exit code.
    Result<int> serve(Host &host, const std::optional<Command> &command, const Context &context);

private:
    const Waker m_waker;
    std::mutex m_mutex; // Guards the next two.
    QByteArray m_typed;
    QSize m_grid;
};

} // namespace td
