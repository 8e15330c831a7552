#pragma once

#include "core/runtime/script/ScriptRuntime.h"

namespace td {

/// What stands for the server's own environment wherever an image is wanted.
inline const QString kHostImage = u"host"_s;

struct HostEnvironment
{
    QString python;           ///< Its version and its path; empty if there is none.
    QStringList environments; ///< Those of conda that could be chosen.
};

/// Runs workloads with the server's own programs. A mount becomes a link.
class HostRuntime final : public ScriptRuntime
{
public:
    HostRuntime(std::shared_ptr<Runner> host, ScriptSite site)
        : ScriptRuntime(std::move(host), std::move(site))
    {}

    /// Fails if the chosen environment or modules cannot be entered.
    Result<HostEnvironment> describe(const Context &context) const;

    Result<> checkUsable(const Context &context) const override;
    Result<std::optional<Image>> findImage(const QString &reference,
                                           const Context &context) const override;

private:
    [[nodiscard]] QString environmentLines() const override;
    [[nodiscard]] QString startLines(const Workload &workload) const override;
};

} // namespace td
