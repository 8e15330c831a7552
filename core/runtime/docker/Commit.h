#pragma once

#include "core/runtime/Workload.h"
#include "core/runtime/docker/Docker.h"

namespace td {

/// An image that is another with a folder of the host copied into it.
struct ImageWithFiles
{
    QString base;
    QString tag;
    QString source; ///< On the host.
    QString workDir;
    QByteArrayList removed; ///< From `workDir`, before the copy.
    QList<Variable> env;
    QStringList entrypoint;
    QStringList command;
};

Result<> commitImage(const Docker &docker, const ImageWithFiles &image, const Context &context);

} // namespace td
