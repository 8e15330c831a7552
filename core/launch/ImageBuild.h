#pragma once

#include "core/machine/Machine.h"
#include "core/project/Dockerfile.h"
#include "core/snapshot/Snapshot.h"

namespace td {

struct NamedImage
{
    QString reference;
    Image image;
};

/// A name that follows from the contents can never displace anyone's image on a shared server.
Result<NamedImage> nameByContents(const Docker &docker, const Spec &spec, const Image &image,
                                  const Context &context);

/// Which of the two builds the project's image.
Result<Machine *> chooseBuilder(const Spec &spec, Machine &desktop, Machine &server,
                                const Context &context);

/// Has the server pull a base image that it lacks. If it cannot, the desktop ships it, if that can.
Result<> provideBase(const QString &base, Machine &desktop, Machine &server,
                     const Context &context);

/// A server is first given the base images and the files that the build takes.
Result<NamedImage> buildImage(const Project &project, const Dockerfile &dockerfile,
                              Machine &desktop, Machine &builder, const Context &context);

/// The topmost of the paths in an image's folder for which `isKnown` is false.
QByteArrayList unknownPaths(const QByteArrayList &paths,
                            const std::function<bool(const QByteArray &)> &isKnown);

} // namespace td
