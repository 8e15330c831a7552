#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td {

/// Of runs that train as one: a failure anywhere is the whole's, and it runs while any part does.
RunState jointState(const QList<RunRef> &parts);

/// All at the same moment, since they save together. One that fails does not hold back the rest.
Result<> stopTogether(const QList<RunRef> &parts, const Context &context);
Result<> deleteTogether(const QList<RunRef> &parts, const Context &context);

/// The part of the group on this server.
Result<Run> findPart(Machine &server, const Group &group, const Context &context);

} // namespace td
