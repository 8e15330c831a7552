#pragma once

#include "core/runtime/Runtime.h"

namespace td {

/// What a runtime without an engine has to know of its server.
struct ScriptSite
{
    Engine engine;
    RuntimeChoice choice;
    QString home;
    QString volumes; ///< The folder that has one for each named volume.
};

/// A runtime in which a workload is a shell script. Given arguments, the script adds them to the
/// workload's command, and given `--inside` and a command, it runs that one instead.
class ScriptRuntime : public Runtime
{
public:
    /// The script as a file, without a first line.
    [[nodiscard]] QString script(const Workload &workload) const;

    [[nodiscard]] const Engine &engine() const override { return m_site.engine; }
    [[nodiscard]] const RuntimeChoice &choice() const { return m_site.choice; }
    [[nodiscard]] Command render(const Workload &workload) const override;
    /// Fails with the reason if nothing could run here, as with a module that cannot be loaded.
    virtual Result<> checkUsable(const Context &context) const = 0;

    Result<bool> hasVolume(const QString &name, const Context &context) const override;
    Result<QStringList> findUnmountable(const QStringList &folders,
                                        const Context &context) const override;
    Result<GpuPassthrough> findGpuPassthrough(const Context &context) const override;
    Result<std::optional<Exit>> probe(const Workload &workload, Milliseconds limit,
                                      const Context &context) const override;
    Result<QByteArrayList> listInImage(const QString &image, const QString &folder,
                                       const Context &context) const override;
    Result<> copyFromImage(const ImageFiles &files, const QString &destination,
                           const QString &scratch, const Context &context) const override;
    Result<std::unique_ptr<Process>> startAttached(const Workload &workload,
                                                   const Context &context) const override;
    Result<> takeOwnership(const QString &folder, const QString &owner,
                           const Context &context) const override;

protected:
    ScriptRuntime(std::shared_ptr<Runner> host, ScriptSite site)
        : m_host(std::move(host)), m_site(std::move(site))
    {}

    [[nodiscard]] Runner &host() const { return *m_host; }
    [[nodiscard]] const ScriptSite &site() const { return m_site; }

private:
    /// The lines that set the user's environment up, which need a login shell. It may need none.
    [[nodiscard]] virtual QString environmentLines() const = 0;
    /// The lines that run a workload that has an image.
    [[nodiscard]] virtual QString startLines(const Workload &workload) const = 0;
    [[nodiscard]] QString bodyOf(const Workload &workload) const;

    std::shared_ptr<Runner> m_host;
    ScriptSite m_site;
};

} // namespace td
