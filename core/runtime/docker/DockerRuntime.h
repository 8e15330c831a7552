#pragma once

#include "core/base/TarWriter.h"
#include "core/runtime/Runtime.h"
#include "core/runtime/Task.h"
#include "core/runtime/docker/Docker.h"

namespace td {

/// Runs workloads in containers of Docker.
class DockerRuntime final : public Runtime
{
public:
    DockerRuntime(std::shared_ptr<Runner> host, Docker docker)
        : m_host(std::move(host)), m_docker(std::move(docker))
    {}

    [[nodiscard]] const Docker &docker() const { return m_docker; }
    /// Makes a container that is ready to start, and gives its ID. If that fails, none is left.
    Result<QString> createContainer(const Workload &workload, const TaskCallback &onVisible,
                                    const Context &context) const;

    [[nodiscard]] const Engine &engine() const override { return m_docker.engine(); }
    [[nodiscard]] Command render(const Workload &workload) const override;
    Result<std::optional<Image>> findImage(const QString &reference,
                                           const Context &context) const override;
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

private:
    Result<> copyFilesIn(const QString &container, const Workload &workload,
                         const Context &context) const;
    Result<> giveClosedFiles(const QString &container, const Workload &workload,
                             const Context &context) const;
    Result<> prepareReadOnly(const Workload &workload, const Context &context) const;
    Result<QByteArray> passwdWith(const Workload &workload, const QString &container,
                                  const Context &context) const;

    std::shared_ptr<Runner> m_host;
    Docker m_docker;
};

/// Runs `nvidia-smi -L` in a container with these GPUs. It needs no image.
Result<Exit> listGpusInContainer(const Docker &docker, const GpuAccess &gpus,
                                 const Context &context);

} // namespace td
