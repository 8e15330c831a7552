#include "core/host/Host.h"

namespace td {

Result<> checkForwarding(Host &host, quint16 port, const Context &context)
{
    if (host.isLocal())
        return {};
    const auto probe = host.openStream(port, context);
    if (!probe && probe.error().code != ErrorCode::NotFound)
        return probe.error();
    return {};
}

} // namespace td
