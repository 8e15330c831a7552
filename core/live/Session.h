#pragma once

#include "core/live/CallQueue.h"
#include "core/live/Events.h"
#include "core/live/Following.h"

#include <QSize>

namespace td::live {

/// A program for one of a Live's terminals.
struct Program
{
    QString terminal = {};
    QString code = {};     ///< Shell code, which sh runs.
    bool restarts = false; ///< Whether it replaces a program that still runs in the terminal.
    bool prompts = false;  ///< It is a shell, which is at work only while it runs something.
    bool debugs = false;
    bool hasPipes = false; ///< It gets pipes and no terminal, and none of its output is dropped.
};

/// A shell with a prompt.
Program shellProgram(const QString &terminal);

/// One desktop's link to a Live. A worker calls serve(). Any thread may call the rest, before or
/// meanwhile, and only those that take a Context wait. Each request is carried out once, however
/// often the link is lost.
class Session
{
public:
    Session(RunRef live, std::optional<Following> following);

    /// Goes on until the Live has ended, which is a success.
    Result<> serve(const Publish &publish, const Context &context);

    /// Publishes what the terminal has kept, and all that follows.
    void attach(const QString &terminal);
    /// More output comes only as the earlier is confirmed.
    void confirm(const Output &output);
    /// It starts once all that was saved before has arrived.
    void start(const Program &program);
    void kill(const QString &terminal);
    void type(const QString &terminal, const QByteArray &bytes, bool isLast = false);
    void resize(const QString &terminal, QSize grid);

    void openJupyter(bool isDark = false);
    void listenForDebugger();
    /// Starts the idle time anew, and may change it.
    void keep(std::optional<std::chrono::seconds> idleLimit = {});

    void follow(const Following &following);
    void releaseHeld();
    /// Waits until each side has the other's files.
    Result<> settle(const Context &context);
    /// Asks the agent whether anything runs in the Live besides shells that wait at their prompts.
    Result<bool> isWorking(const Context &context);

private:
    const RunRef m_live;
    CallQueue m_calls;
};

} // namespace td::live
