#pragma once

#include "core/base/Context.h"
#include "core/host/Process.h"

#include <functional>
#include <memory>

namespace td {

enum class StreamMode {
    Plain,  ///< No stdin.
    Merged, ///< No stdin; stderr joins stdout, in order.
    Piped,  ///< The caller feeds stdin and closes it.
};

/// Runs commands somewhere. All calls block, and any number of threads may make them.
/// A missing program is not an error here: it exits with 127.
class Runner
{
public:
    Runner() = default;
    virtual ~Runner() = default;
    Q_DISABLE_COPY_MOVE(Runner)

    /// What messages call the computer.
    [[nodiscard]] virtual QString name() const = 0;
    [[nodiscard]] virtual bool isLocal() const = 0;

    virtual Result<std::unique_ptr<Process>> start(const Command &command, StreamMode mode,
                                                   const Context &context) = 0;

    Result<Exit> run(const Command &command, const Context &context);
    Result<Exit> feed(const Command &command, const QByteArray &input, const Context &context);
    /// Hands stdout and stderr to the context's reporter as they come. The Exit's `errors` is the
    /// end of both.
    Result<Exit> stream(const Command &command, const Context &context);
};

/// Waits for the end of a command that may not have started.
Result<Exit> finishProcess(Result<std::unique_ptr<Process>> started, const Context &context);

/// Shell code that makes the rest of stdin a lifeline. However the caller goes away (cancel,
/// crash, lost link), stdin ends, and a watcher stops the command's process group.
constexpr const char *kLifeline =
    "exec 3<&0 </dev/null; { read -r _ <&3; kill -TERM 0; } >/dev/null 2>&1 & exec 3<&-; ";

/// The POSIX sh script through which a Host runs a command, in a process group of its own.
QString launcherScript(const Command &command, StreamMode mode);

/// Turns a command's non-zero exit into an Error with the command and its output as the detail.
Error commandFailed(const Command &command, const Exit &exit, const QString &message,
                    const QString &remedy = {});

} // namespace td
