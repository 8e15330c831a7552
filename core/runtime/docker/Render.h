#pragma once

#include "core/runtime/Engine.h"
#include "core/runtime/Workload.h"

namespace td {

/// All that follows `docker create` or `docker run` for the workload.
Command dockerArguments(const Workload &workload, const Engine &engine = {});
/// What a container needs on this engine to use the account's files.
Command engineOptions(const Engine &engine);
/// The options that give a container these cards and no others.
Command gpuOptions(const GpuAccess &gpus);
/// The value of a `--mount` option, quoted as the CSV that Docker reads.
QString mountOption(const Bind &bind);

// What the user's extra arguments ask for.
bool makesRootReadOnly(const QStringList &extra);
/// Whether they mount something or move the working folder.
bool changesPaths(const QStringList &extra);

struct ExtraPort
{
    int onHost = 0;
    bool namesAddress = false;
};
QList<ExtraPort> portsPublishedBy(const QStringList &extra);

} // namespace td
