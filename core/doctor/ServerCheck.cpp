#include "core/doctor/ServerCheck.h"

#include "core/run/Runs.h"

namespace td {
namespace {

Result<Engine> checkDocker(Machine &machine, const Context &context)
{
    TD_TRY(docker, machine.docker(context));
    // The engine may have stopped since it was first seen.
    TD_CHECK(docker.containers(label::kRun + u'=', context));
    return docker.engine();
}

Result<> checkForwarding(Host &host, const Context &context)
{
    if (host.isLocal())
        return {};
    // Any port serves: "nobody listens" proves as well as an answer that the server tried.
    constexpr quint16 kDiscardPort = 9;
    TD_CHECK(host.forward(kDiscardPort, 0, context));
    return {};
}

} // namespace

Result<ServerReport> checkServer(Machine &machine, const Context &context)
{
    TD_CHECK(machine.host().run({"true"}, context));
    TD_TRY(account, machine.account(context));
    ServerReport report{account, checkDocker(machine, context), checkRunRoot(machine, context),
                        checkForwarding(machine.host(), context),
                        readGpus(machine.host(), context)};
    TD_CHECK(context.checkStop());
    return report;
}

} // namespace td
