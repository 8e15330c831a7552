#pragma once

#include "core/runtime/script/ApptainerImages.h"
#include "core/runtime/script/ScriptRuntime.h"

namespace td {

/// Runs workloads in their images with Apptainer or Singularity, as the account.
class ApptainerRuntime final : public ScriptRuntime
{
public:
    /// `program` is empty if the server has neither.
    ApptainerRuntime(const std::shared_ptr<Runner> &host, ScriptSite site, QString program,
                     const QString &imageFolder)
        : ScriptRuntime(host, std::move(site)),
          m_program(std::move(program)),
          m_images(host, imageFolder)
    {}

    [[nodiscard]] const ApptainerImages &images() const { return m_images; }
    /// What the program says its version is.
    Result<QString> version(const Context &context) const;

    Result<> checkUsable(const Context &context) const override;
    Result<std::optional<Image>> findImage(const QString &reference,
                                           const Context &context) const override;

private:
    [[nodiscard]] QString environmentLines() const override;
    [[nodiscard]] QString startLines(const Workload &workload) const override;
    [[nodiscard]] QString passSecrets(const Workload &workload) const;

    QString m_program;
    ApptainerImages m_images;
};

} // namespace td
