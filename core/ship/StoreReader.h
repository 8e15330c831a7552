#pragma once

#include "core/base/TarReader.h"
#include "core/runtime/docker/Docker.h"

namespace td {

/// Reads files of an engine's own image store, through `docker cp` from a container that has them
/// mounted read-only and is never started. `docker save` cannot give one layer without working
/// through them all. Whatever is read this way has to be checked against its digest.
class StoreReader
{
public:
    struct Mount
    {
        QString source;
        QString name; ///< Its path in the window.
    };

    /// A tar stream of one path, in which each folder's names are sorted.
    struct Copy
    {
        Copy(std::unique_ptr<Process> started, const std::stop_token &stop);

        std::unique_ptr<Process> process;
        TarReader tar;
    };

    static Result<std::unique_ptr<StoreReader>> open(const Docker &docker, const Image &image,
                                                     const QList<Mount> &mounts,
                                                     const Context &context);

    StoreReader(Docker docker, std::unique_ptr<Process> keeper);
    /// Removes the container.
    ~StoreReader();
    Q_DISABLE_COPY_MOVE(StoreReader)

    Result<std::unique_ptr<Copy>> copy(const QString &name, const Context &context) const;

private:
    Docker m_docker;
    std::unique_ptr<Process> m_keeper;
    QString m_container;
};

} // namespace td
