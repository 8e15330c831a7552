#pragma once

#include "core/base/Json.h"

#include <QDateTime>
#include <QMap>

#include <optional>

namespace td {

struct Engine
{
    QString version;
    QString architecture;
    bool rootless = false;
};

struct Image
{
    QString id; ///< Differs between Docker's image stores; compare fingerprints instead.
    /// A hash of the layers and the settings, the same on every engine.
    QString fingerprint;
    QStringList tags;
    QString architecture;
    qint64 size = 0;
    QString workDir;
    QStringList entrypoint;
    QStringList command;
    QStringList environment;
};

enum class ContainerState { Created, Running, Exited };

struct Container
{
    QString id;
    QString imageId;
    QMap<QString, QString> labels;
    ContainerState state = ContainerState::Created;
    int exitCode = 0;
    QDateTime created;
    QDateTime started;
    QDateTime finished;
    QMap<quint16, quint16> publishedPorts; ///< From the container's TCP port to the host's.
};

/// These read one element of what `docker inspect` prints.
Image imageFromJson(const Json &json);
Container containerFromJson(const Json &json);

} // namespace td
