#pragma once

#include "core/base/Tar.h"
#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td {

constexpr qint64 kDefaultShm = qint64(8) << 30;
constexpr int kStopGraceSeconds = 60;

/// All that a launch depends on, gathered beforehand so that planning is a pure function.
struct LaunchFacts
{
    Spec spec;
    Account account;
    Engine engine;
    Image image;
    QString imageReference;
    QList<int> gpus;
    QStringList datasetSources; ///< On the server; one for each of the spec's datasets.
    QString runId;
    QString runName;
    QDateTime now;
    GitState git;
};

struct LaunchPlan
{
    Run run;
    Command createArguments;   ///< What follows `docker create`.
    bool needsAccount = false; ///< Whether accountFiles() have to be copied in before the start.
};

Result<LaunchPlan> planLaunch(const LaunchFacts &facts);

/// The spec's command with its launcher, for `processes` processes.
Result<QString> launcherCommand(const Spec &spec, int processes);

/// What makes an image habitable for a user that it has never heard of: a line in its passwd, a
/// home, the use of WORKDIR, and a way into /root, where images often keep their Python.
QList<TarItem> accountFiles(const QByteArray &imagePasswd, const Account &account,
                            const QString &workDir);

/// The arguments from `--entrypoint` on that run a shell script in an image. An entrypoint that
/// sets up the environment and passes its arguments on is kept; any other is replaced.
Command shellInImage(const Image &image, const QString &reference, const QString &script);

} // namespace td
