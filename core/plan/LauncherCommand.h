#pragma once

#include "core/plan/Supervision.h"
#include "core/project/Spec.h"
#include "core/runtime/Runtime.h"

#include <QVersionNumber>

namespace td {

/// What an image has to start processes with. The defaults are those of a recent one.
struct LauncherTools
{
    QVersionNumber torch = {}; ///< Null if it is not known.
    bool hasTorchrun = true;
    bool hasOtherMpi = false;   ///< One that does not take Open MPI's options.
    bool takesDashRank = false; ///< The script knows `--local-rank`, not only `--local_rank`.
};

/// Where the processes of a run meet.
struct Rendezvous
{
    quint16 port = 0; ///< 0 in a network of the container's own, where any will do.
    QString address = u"127.0.0.1"_s;
    int nodes = 1;
    int rank = 0;
    QString interface = {}; ///< Through which this server reaches the others, if that is known.
    /// The run's script sets the port, the address and the rank, in variables.
    bool isLeftToScript = false;

    [[nodiscard]] bool sharesNetwork() const { return port != 0 || isLeftToScript; }
};

/// The spec's command with its launcher, for `processes` processes on this server.
Result<QString> launcherCommand(const Spec &spec, int processes, const LauncherTools &tools = {},
                                const Rendezvous &rendezvous = {});

/// What the launcher needs around the command.
CommandHooks launcherHooks(const Spec &spec, const LauncherTools &tools);

/// Looks into the image, and at the script in `codeFolder` unless that is empty. Warns if the image
/// lacks what the spec's launcher needs.
Result<LauncherTools> findLauncherTools(const Spec &spec, const Runtime &runtime,
                                        const Image &image, const QString &codeFolder,
                                        const Context &context);

} // namespace td
