#pragma once

#include "core/host/Runner.h"
#include "core/runtime/Engine.h"
#include "core/runtime/Workload.h"

namespace td {

struct ImageFiles
{
    QString image;
    QString folder;
    QByteArrayList paths; ///< Relative to the folder.
};

/// What workloads run in, on one host. Starting and following the long ones is a Scheduler's job.
class Runtime
{
public:
    Runtime() = default;
    virtual ~Runtime() = default;
    Q_DISABLE_COPY_MOVE(Runtime)

    [[nodiscard]] virtual const Engine &engine() const = 0;
    /// The command that sets the workload up, as the user would type it on the host.
    [[nodiscard]] virtual Command render(const Workload &workload) const = 0;

    virtual Result<std::optional<Image>> findImage(const QString &reference,
                                                   const Context &context) const = 0;
    virtual Result<bool> hasVolume(const QString &name, const Context &context) const = 0;
    /// Those of the host's folders that the runtime may not mount, or does not see.
    virtual Result<QStringList> findUnmountable(const QStringList &folders,
                                                const Context &context) const = 0;
    /// Fails if the runtime has no way to hand out GPUs.
    virtual Result<GpuPassthrough> findGpuPassthrough(const Context &context) const = 0;

    /// Runs a short workload, and leaves nothing of it. If it ends in time, this gives its exit
    /// code and, as `output`, the end of what it printed.
    virtual Result<std::optional<Exit>> probe(const Workload &workload, Milliseconds limit,
                                              const Context &context) const = 0;
    /// The same for a workload whose outcome depends on nothing but its image. That is remembered.
    Result<std::optional<Exit>> probeOnce(const Image &image, const Workload &workload,
                                          const Context &context) const;
    /// The relative paths of all that an image has in one of its folders.
    virtual Result<QByteArrayList> listInImage(const QString &image, const QString &folder,
                                               const Context &context) const = 0;
    /// Copies some of them, with all below them, into a folder of the host as the account's own.
    /// It replaces that folder in one step, and `scratch` is a new folder on the same disk.
    virtual Result<> copyFromImage(const ImageFiles &files, const QString &destination,
                                   const QString &scratch, const Context &context) const = 0;
    /// Runs a workload for as long as the Process lives. It gets no input.
    virtual Result<std::unique_ptr<Process>> startAttached(const Workload &workload,
                                                           const Context &context) const = 0;
    /// Gives `owner`, as UID:GID, the files that a workload has written into the folder as root.
    virtual Result<> takeOwnership(const QString &folder, const QString &owner,
                                   const Context &context) const = 0;
};

} // namespace td
