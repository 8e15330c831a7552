#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"
#include "core/snapshot/Snapshot.h"

namespace td {

/// A checkpoint that is there.
struct FoundCheckpoint
{
    Checkpoint checkpoint;
    QString outputs;  ///< Its run's folder of them, with no links in the path.
    QString realPath; ///< Below that, after following links.
    Run run = {};
    std::shared_ptr<Machine> elsewhere = {}; ///< Its server, if the new run is on another.
};

Result<FoundCheckpoint> findCheckpoint(Machine &server, const Checkpoint &wanted,
                                       const Context &context);

/// What a run that resumes from `chosen` takes over of the old run's results.
Listing inheritedFiles(Listing results, const QByteArray &chosen);

/// Fills a new run's outputs with the checkpoint, and with the old run's curves and small files.
/// Code that resumes often reads its settings from beside the checkpoint, and goes on there. Where
/// the outputs lie among the new run's `code`, the small files replace none of that. Any other
/// checkpoint comes whole or not at all.
Result<> inheritOutputs(Machine &server, const FoundCheckpoint &from, const Run &run,
                        const Snapshot &code, const Context &context);

/// Keeps what a Live has inherited from counting among its own results.
Result<> noteInherited(Machine &server, const Run &run, const Context &context);

/// Copies one run's outputs to another's on a different server, by way of this computer.
Result<> relayOutputs(Machine &from, const Run &source, Machine &to, const Run &target,
                      const Context &context);

struct Evaluation
{
    QString result; ///< The line of its log that most likely holds it.
    QString ending; ///< Its last lines.
};

Result<Evaluation> readEvaluation(Machine &server, const Run &run, const Context &context);
Evaluation evaluationFromLog(const QByteArray &log);

} // namespace td
