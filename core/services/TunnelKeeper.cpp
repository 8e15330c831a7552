#include "core/services/TunnelKeeper.h"

namespace td {
namespace {

using namespace std::chrono_literals;

Result<> holdOpen(Host &host, const ForwardRequest &request, const Context &context)
{
    // After an edit of the server, the same tunnel of the old connection may still hold the port.
    for (int attempt = 0;; ++attempt) {
        TD_TRY(forward, host.forward(request));
        while (forward->localPort() == request.preferredLocalPort || attempt >= 3)
            TD_CHECK(sleepFor(24h, context.stop));
        forward.reset();
        TD_CHECK(sleepFor(100ms, context.stop));
    }
}

} // namespace

void TunnelKeeper::keep(const QList<ForwardRequest> &requests)
{
    m_kept.remove_if([&requests](const Kept &kept) { return !requests.contains(kept.request); });
    for (const ForwardRequest &request : requests) {
        if (std::ranges::count(m_kept, request, &Kept::request) > 0)
            continue;
        Kept &kept = m_kept.emplace_back();
        kept.request = request;
        kept.job.start(
            [machine = m_machine, request](const Context &context) {
                return holdOpen(machine->host(), request, context);
            },
            [this](const Result<> &result) { emit failed(result.error()); });
    }
}

} // namespace td
