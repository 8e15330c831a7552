#pragma once

#include "core/base/TarWriter.h"
#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td {

constexpr int kSweepVersion = 1;

/// What the supervisor runs.
struct RunScripts
{
    QString command;
    QString resume = {}; ///< For a retry; empty if there is none.
};

/// sweep.json: what all trials of a sweep share. The commands still have the marks of the
/// parameters.
struct SweepRecord
{
    RunRecord run; ///< With the sweep's own ID and name.
    RunScripts scripts;
};

Json sweepRecordToJson(const SweepRecord &sweep);
/// Nothing if this is not a sweep.json that this release can add trials to.
std::optional<SweepRecord> sweepRecordFromJson(const Json &json);

struct NumberedTrial
{
    int number = 0;
    Parameters parameters;
};

/// A trial as it is listed while it waits. `rank` is as for queueEntry().
Run trialOf(const SweepRecord &sweep, const QString &sweepFolder, const NumberedTrial &trial,
            int rank);
/// Its folder and its entry in the queue, for the sweep's folder.
QList<TarItem> trialFiles(const SweepRecord &sweep, const Run &trial);

/// The rank of a sweep's first trial, which leaves room to move others before it.
constexpr int kFirstRank = 1'000'000;

/// Queues more trials at the end of the sweep of `known`, with its code, image and data. Parameters
/// that `more` does not name are as the project had them. Numbers go on after `lastNumber`.
Result<QList<Run>> addTrials(Machine &machine, const Run &known, const Sweep &more, int lastNumber,
                             const Context &context);

} // namespace td
