#pragma once

#include "core/host/Host.h"

namespace td {

/// This computer.
class LocalHost final : public Host
{
public:
    [[nodiscard]] QString name() const override;
    [[nodiscard]] bool isLocal() const override { return true; }

    Result<std::unique_ptr<Process>> start(const Command &command, StreamMode mode,
                                           const Context &context) override;
    Result<std::unique_ptr<TerminalProcess>> openTerminal(const std::optional<Command> &command,
                                                          QSize grid,
                                                          const Context &context) override;
    Result<Fd> openStream(quint16 port, const Context &context) override;
    Result<std::unique_ptr<Forward>> forward(const ForwardRequest &request) override;

    /// Runs a line of shell code with `socket` as its stdin and stdout. The Process has only
    /// stderr.
    static Result<std::unique_ptr<Process>> startOn(Fd socket, const QString &script);
};

} // namespace td
