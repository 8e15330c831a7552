#pragma once

#include "core/base/Tr.h"

#include <tl/expected.hpp>

namespace td {

/// What a caller may want to tell apart. Everything else is `Failed`.
enum class ErrorCode {
    Failed,
    Cancelled,
    InvalidInput,
    NotFound,
    Unreachable,
    ConnectionLost,
    Busy,
    ForwardingProhibited,
    HostKeyRejected,
    LoginNeeded, ///< The user has to be asked something, and this job may not ask.
    LoginRejected,
    SudoRefused,
    DockerUnavailable,
    NotTrusted,
    NoSpace,
    GpusBusy,  ///< There are enough GPUs, but too few are free.
    Warning,   ///< A launch may be in vain, and the user can overrule that.
    Ambiguous, ///< A name fits several things.
    TimedOut,
};

/// What exactly is wrong, where a caller acts on that. Unlike an ErrorCode, it is not printed.
enum class Reason {
    Unspecified,
    // An engine has refused something.
    BeingRemoved,
    MountMissing, ///< The subject is the path.
    MountRefused,
    NameTaken,
    NoSuchContainer,
    NotPermitted,
    PortTaken,
    ProgramMissing,
    RegistryFailed,
    // A check before a launch has a warning.
    BigBuildContext,
    CardMismatch,
    CudaMismatch,
    DataMissing,
    DatasetEmpty,
    DatasetUnreadable,
    EndsAtLogout,
    GpusShared,
    DatasetDiffers,
    ImportsMissing,
    LineEnds,
    LinksLeadOut,
    LittleRoom,
    OtherHost,
    // A snapshot cannot be made.
    BigSnapshot,
    SourceChanged,
    // A checkpoint is not one finished save. The subject is its path.
    Incomplete,
    // A dashboard has ended by itself, because its run left nothing to look at.
    NothingToShow,
};

/// The stable spelling used in JSON output.
QString errorCodeName(ErrorCode code);

/// All three texts are plain text, and may quote users and servers.
struct Error
{
    ErrorCode code = ErrorCode::Failed;
    QString message = {}; ///< The cause.
    QString remedy = {};  ///< The next step.
    QString detail = {};  ///< Evidence, such as a command and what it printed.

    Reason reason = Reason::Unspecified;
    QString subject = {}; ///< What the reason applies to, such as a path. It is never translated.

    static Error cancelled();
    [[nodiscard]] Error because(Reason why, const QString &about = {}) const;
    [[nodiscard]] QString toText() const;
    /// The message and the remedy, without the detail.
    [[nodiscard]] QString toLine() const;
};

/// Whether the fault can go away without the user, so that trying again later is right.
bool mayPass(const Error &error);
/// Whether it takes the user to log in.
bool needsLogin(const Error &error);

template <typename T = void>
class [[nodiscard]] Result : public tl::expected<T, Error>
{
public:
    using tl::expected<T, Error>::expected;
    Result(Error error) : tl::expected<T, Error>(tl::unexpect, std::move(error)) {}
};

} // namespace td

/// Returns the error of a failed Result from the enclosing function.
#define TD_CHECK(expression)                                                                       \
    do {                                                                                           \
        if (auto tdResult = (expression); !tdResult)                                               \
            return std::move(tdResult.error());                                                    \
    } while (false)

/// Like TD_CHECK, and declares `name` as the value.
#define TD_TRY(name, expression)                                                                   \
    auto name##Result = (expression);                                                              \
    if (!name##Result)                                                                             \
        return std::move(name##Result.error());                                                    \
    auto &name = *name##Result
