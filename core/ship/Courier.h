#pragma once

#include "core/host/Persist.h"
#include "core/ship/Delivery.h"
#include "core/ship/Ship.h"

namespace td {

/// Sees one image through to a server: tries again after a lost link, and after a failure with
/// less trust in what the server holds. It counts the bytes of all attempts.
class Courier
{
public:
    /// Calls its argument with an archive for `docker load`.
    using WithArchive =
        std::function<Result<>(const std::function<Result<>(const ByteSource &)> &)>;

    Courier(Machine &server, const Context &context) : m_server(server), m_context(context) {}

    Result<Shipment> deliver(const Cargo &cargo);
    /// Whether the last deliver() failed on the cargo's layers, so that another source may do.
    [[nodiscard]] bool couldNotRead() const { return m_couldNotRead; }
    /// The plain way, which needs no room but Docker's and cannot resume.
    Result<Shipment> deliverWhole(const Cargo &cargo, const WithArchive &withArchive);

private:
    struct Target
    {
        Docker docker;
        LayerCache cache;
        Survey survey;
    };

    Result<Target> approach(const Cargo &cargo);
    Result<std::optional<Image>> findPresent(const Cargo &cargo, Target &target);
    Result<Image> tryUntilOutOfWays(const Cargo &cargo, const std::function<void()> &underWay);
    Result<bool> retreat(const Delivery &failed, const LayerCache &cache);

    Machine &m_server;
    const Context &m_context;
    Delivery::Reliance m_reliance;
    Headway m_headway;
    bool m_audited = false;
    bool m_couldNotRead = false;
    qint64 m_bytesSent = 0;
};

} // namespace td
