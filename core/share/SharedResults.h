#pragma once

#include "core/metrics/Metrics.h"
#include "core/results/ResultSource.h"

#include <mutex>

namespace td {

/// The results that an owner shares on a port of a server's loopback. Thread-safe. The host has to
/// outlive it.
class SharedResults : public ResultSource
{
public:
    SharedResults(Host &host, quint16 port) : m_host(host), m_port(port) {}

    [[nodiscard]] bool mayChange() const override { return true; }
    Result<ResultListing> list(const Context &context) override;
    /// It deletes nothing.
    Result<SyncReport> copy(const SyncRequest &request, const Context &context) override;
    Result<QByteArray> read(const QByteArray &path, qint64 offset, qint64 size,
                            const Context &context) override;

    /// Reads what the event files have gained.
    Result<> refreshCurves(RunMetrics &metrics, const Context &context);

private:
    class Client;

    Result<quint16> localPort(const Context &context);

    Host &m_host;
    const quint16 m_port;
    std::mutex m_mutex; ///< Guards the next.
    std::unique_ptr<Forward> m_forward;
};

} // namespace td
