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
    Result<Fd> openStream(quint16 port, const Context &context) override;
    Result<std::unique_ptr<Forward>> forward(quint16 port, quint16 preferredLocalPort,
                                             const Context &context) override;
};

} // namespace td
