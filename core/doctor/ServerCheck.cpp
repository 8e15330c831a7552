#include "core/doctor/ServerCheck.h"

#include "core/run/Runs.h"

namespace td {

Result<ServerReport> checkServer(Machine &machine, const Context &context)
{
    TD_CHECK(machine.host().run({"true"}, context));
    TD_TRY(account, machine.account(context));
    constexpr quint16 kDiscardPort = 9; // Any port shows whether the server is willing to try.
    ServerReport report{account, machine.rediscoverDocker(context), checkRunRoot(machine, context),
                        checkForwarding(machine.host(), kDiscardPort, context),
                        readGpus(machine.host(), context)};
    TD_CHECK(context.checkStop());
    return report;
}

} // namespace td
