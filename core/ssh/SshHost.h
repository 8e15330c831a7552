#pragma once

#include "core/host/Host.h"
#include "core/secrets/Secrets.h"
#include "core/ssh/SshTarget.h"

#include <mutex>

namespace td {

namespace ssh {
class Dialer;
struct TunnelList;
} // namespace ssh

/// A server. It connects on first use and again after a lost link. All work shares one connection
/// for as long as the server allows that many commands on one.
class SshHost final : public Host
{
public:
    SshHost(QString name, SshAddress address, QString configFile,
            std::shared_ptr<Secrets> secrets = std::make_shared<Secrets>());

    [[nodiscard]] QString name() const override { return m_name; }
    [[nodiscard]] bool isLocal() const override { return false; }

    Result<> connect(const Context &context) override;
    [[nodiscard]] std::optional<Error> doubtOfRoute() const override;
    Result<std::unique_ptr<Process>> start(const Command &command, StreamMode mode,
                                           const Context &context) override;
    ReadyShells startShells(int count) override;
    Result<std::unique_ptr<TerminalProcess>> openTerminal(const std::optional<Command> &command,
                                                          QSize grid,
                                                          const Context &context) override;
    Result<Fd> openStream(quint16 port, const Context &context) override;
    Result<std::unique_ptr<Forward>> forward(const ForwardRequest &request) override;
    [[nodiscard]] QList<ForwardStatus> forwards() const override;

private:
    struct Shells;

    /// Null if none is waiting.
    std::unique_ptr<Process> takeShell(StreamMode mode, const Context &context);
    void endShells();

    QString m_name;
    std::shared_ptr<ssh::Dialer> m_dialer;
    std::shared_ptr<ssh::TunnelList> m_tunnels;
    std::mutex m_shellsMutex; ///< It also guards what the next points to.
    std::weak_ptr<Shells> m_shells;
};

} // namespace td
