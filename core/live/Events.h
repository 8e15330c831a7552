#pragma once

#include "core/base/EnumNames.h"
#include "core/base/Result.h"

#include <QUrl>

#include <chrono>
#include <functional>
#include <variant>

/// What a Session tells its user.
namespace td::live {

enum class Tool { Jupyter, Debugpy };
constexpr EnumNames<Tool, 2> kToolNames{{"jupyter", "debugpy"}};

struct Connected
{
    QString folder; ///< The working folder, as programs there see it.
};

/// The session will connect again by itself.
struct Interrupted
{
    Error cause;
};

struct Output
{
    QString terminal;
    QByteArray bytes;
    qint64 end = 0; ///< For Session::confirm().
    bool isError = false;
    bool isOld = false; ///< It is replayed, so terminal queries in it must not be answered.
    bool followsGap = false;
};

/// A program's end is told after all its output.
struct TerminalState
{
    QString terminal;
    bool isRunning = false;
    std::optional<int> exitCode = {};
    bool debugs = false;
};

/// A program on pipes has taken all that it was sent.
struct InputWanted
{
    QString terminal;
};

struct IdleState
{
    std::chrono::seconds limit = {};
    std::optional<std::chrono::seconds> left = {}; ///< Set once the idle end is near.
    bool hasPrograms = false;                      ///< A terminal or Jupyter is running.
};

struct SyncState
{
    bool isBusy = true;
    bool isPolling = false; ///< Not all folders can be watched, so a save takes longer to be seen.
    bool isElsewhere = false; ///< Another program has taken over the files, until the next start.
    /// Files that are not sent until they are saved again: those of a debugged run that have been
    /// edited since, and those that were deleted in Live.
    QStringList held = {};
    std::optional<Error> problem = {}; ///< While it lasts, nothing is sent.

    [[nodiscard]] QString problemText() const { return problem ? problem->message : QString(); }
    bool operator==(const SyncState &other) const
    {
        return isBusy == other.isBusy && isPolling == other.isPolling &&
               isElsewhere == other.isElsewhere && held == other.held &&
               problemText() == other.problemText();
    }
};

inline QString describeHeld(const QStringList &paths)
{
    constexpr qsizetype kMostNames = 5;
    const QString names =
        paths.mid(0, kMostNames).join(u", ") + (paths.size() > kMostNames ? u", …"_s : QString());
    return Tr::tr("Live does not have your version of %1. A file is sent when you next save it.")
        .arg(names);
}

struct FileArrived
{
    QString path;
};

/// Both sides have changed a file. One version has kept its name, and `copy` is the other.
struct Conflict
{
    QString path;
    QString copy;

    [[nodiscard]] Error toWarning() const
    {
        return {ErrorCode::Failed, Tr::tr("%1 was changed both here and in Live.").arg(path),
                Tr::tr("Both versions are kept, and the other one is %1. Merge them, and then "
                       "delete that.")
                    .arg(copy)};
    }
};

struct ToolMissing
{
    Tool tool = Tool::Jupyter;
};

struct JupyterReady
{
    QUrl url; ///< It holds the token.
};

struct JupyterFailed
{
    Error error;
};

struct DebugPort
{
    quint16 port = 0;
};

struct Warning
{
    Error error;
};

using Event = std::variant<Connected, Interrupted, Output, TerminalState, InputWanted, IdleState,
                           SyncState, FileArrived, Conflict, ToolMissing, JupyterReady,
                           JupyterFailed, DebugPort, Warning>;
using Publish = std::function<void(const Event &)>;

} // namespace td::live
