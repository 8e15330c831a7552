#pragma once

#include "core/host/Host.h"
#include "core/ssh/SshTarget.h"

namespace td {

namespace ssh {
class Dialer;
}

/// A server. It connects on first use and again after a lost link; all work shares one connection.
class SshHost final : public Host
{
public:
    SshHost(QString name, SshAddress address, QString configFile);

    [[nodiscard]] QString name() const override { return m_name; }
    [[nodiscard]] bool isLocal() const override { return false; }

    Result<std::unique_ptr<Process>> start(const Command &command, StreamMode mode,
                                           const Context &context) override;
    Result<Fd> openStream(quint16 port, const Context &context) override;
    Result<std::unique_ptr<Forward>> forward(quint16 port, quint16 preferredLocalPort,
                                             const Context &context) override;

private:
    QString m_name;
    std::shared_ptr<ssh::Dialer> m_dialer;
};

} // namespace td
