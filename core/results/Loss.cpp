#include "core/results/Loss.h"

#include "core/results/Keep.h"
#include "core/run/RunActions.h"

namespace td {

Result<QList<Output>> outputsOnlyOnServer(const Settings &settings, const QList<RunRef> &parts,
                                          const Context &context)
{
    QList<Output> all;
    for (const auto &[machine, run] : parts) {
        TD_CHECK(reclaimOutputs(*machine, run, context));
        TD_TRY(outputs,
               listOutputs(machine->host(), run, homeFolderOf(keepRuleOf(settings, run)), context));
        all += outputs;
    }
    all.removeIf([](const Output &output) { return output.home == Home::Yes; });
    return all;
}

} // namespace td
