#pragma once

#include "core/host/Persist.h"
#include "core/ship/Ship.h"
#include "core/ship/TransferAttempt.h"

namespace td {

/// Sees one image through to a server: tries again after a lost link, and after a failure with
/// less trust in what the server holds. It counts the bytes of all attempts.
class ImageTransfer
{
public:
    /// Calls its argument with an archive for `docker load`.
    using WithArchive =
        std::function<Result<>(const std::function<Result<>(const ByteSource &)> &)>;

    ImageTransfer(Machine &server, const Context &context) : m_server(server), m_context(context) {}

    Result<Shipment> send(const OutgoingImage &outgoing);
    /// Whether the last send() failed to read the image's layers, so that another source may do.
    [[nodiscard]] bool couldNotRead() const { return m_couldNotRead; }
    /// The plain way, which needs no room but Docker's and cannot resume.
    Result<Shipment> sendWhole(const OutgoingImage &outgoing, const WithArchive &withArchive);

private:
    struct Target
    {
        Docker docker;
        LayerCache cache;
        TargetState state;
    };

    Result<Target> inspectTarget(const OutgoingImage &outgoing);
    Result<std::optional<Image>> findPresent(const OutgoingImage &outgoing, Target &target);
    Result<Image> tryUntilOutOfWays(const OutgoingImage &outgoing,
                                    const std::function<void()> &underWay);
    Result<bool> dropAssumption(const TransferAttempt &failed, const LayerCache &cache);

    Machine &m_server;
    const Context &m_context;
    TransferAttempt::Assumptions m_assumptions;
    ProgressGuard m_progressGuard;
    bool m_audited = false;
    bool m_couldNotRead = false;
    qint64 m_bytesSent = 0;
};

} // namespace td
