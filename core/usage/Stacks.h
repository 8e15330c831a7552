#pragma once

#include "core/base/Context.h"
#include "core/run/Run.h"

/// Where the Python processes of a run are at this moment.
namespace td {

struct PythonProcess
{
    QString host;
    qint64 pid = 0;
    std::optional<int> rank = {};
    QString command = {};
    /// As Python's faulthandler writes it, with the innermost call first. Empty if it did not
    /// answer.
    QString stacks = {};
    bool isPrepared = true; ///< Otherwise it was started without the hook, and cannot be asked.
};

/// Reads what stacks.sh prints.
QList<PythonProcess> parseStacks(const QByteArray &output);

/// Asks all parts of a run, which goes on meanwhile. Those with a rank come first, in its order.
Result<QList<PythonProcess>> readStacks(const QList<RunRef> &parts, const Context &context);

/// Processes that are at the same place are told together, so the odd one stands out.
QString describeStacks(const QList<PythonProcess> &processes);

} // namespace td
