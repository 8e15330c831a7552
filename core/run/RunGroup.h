#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td {

/// Gathers the parts that train as one, in the order in which they come. A run on one server is a
/// list of one.
QList<QList<RunRef>> wholeRunsOf(const QList<RunRef> &parts);

/// Of runs that train as one: a failure anywhere is the whole's, and it runs while any part does.
RunState jointState(const QList<RunRef> &parts);

/// All at the same moment, since they save together. One that fails does not hold back the rest.
Result<> stopTogether(const QList<RunRef> &parts, const Context &context);

/// The part of the group on this server.
Result<Run> findPart(Machine &server, const Group &group, const Context &context);

} // namespace td
