#pragma once

#include "core/gpu/Gpus.h"
#include "core/machine/Machine.h"

namespace td {

/// What a server offers. Each part stands alone, so one fault hides no other.
struct ServerReport
{
    Account account;
    Result<Docker> docker;
    Result<> runRoot;
    Result<> forwarding;
    Result<QList<Gpu>> gpus;
};

/// Fails only if logging in does.
Result<ServerReport> checkServer(Machine &machine, const Context &context);

} // namespace td
