#pragma once

#include "core/base/Json.h"
#include "core/base/Result.h"
#include "core/runtime/Engine.h"

/// Where Podman's answers differ from Docker's.
namespace td::podman {

/// Whether `docker info` was answered by Podman, as through the package podman-docker.
bool isItsInfo(const Json &info);
Engine engineOf(const Json &info);

/// An image's name as Docker gives it, without the registry that Podman puts in front.
QString shortName(QString name);
/// The cards among the arguments with which a container was made.
QStringList gpusAmong(const QStringList &createCommand);
/// A row of `podman images`, or of `podman ps`, with the keys and the words of Docker's.
Json imageRow(const Json &row);
Json containerRow(const Json &row);

/// The same error, with Podman's name where it has Docker's.
Error reworded(Error error);

} // namespace td::podman
