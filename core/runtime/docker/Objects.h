#pragma once

#include "core/base/Json.h"

#include <QDateTime>
#include <QMap>

#include <optional>

namespace td {

enum class ImageStore { Classic, Containerd };

struct Engine
{
    QString version;
    QString architecture;
    bool rootless = false;
    QString root = {}; ///< Docker's own folder.
    ImageStore store = ImageStore::Classic;
    /// Where the system's containerd keeps the images; empty if they are in Docker's own folder.
    QString containerdRoot = {};
    int cpus = 0;
    QStringList runtimes = {};
    QString defaultRuntime = {};
    QStringList cdiFolders = {}; ///< Empty unless the engine has CDI switched on.
    QString storageDriver = {};

    [[nodiscard]] QString imageFolder() const
    {
        return containerdRoot.isEmpty() ? root : containerdRoot;
    }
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
    /// The SHA-256 of each layer's plain tar, in hex, from the bottom up.
    QStringList layers = {};
    /// Where the overlay2 driver keeps the files of each; empty with any other.
    QStringList layerFolders = {};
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
    QString name;
    bool hasHostNetwork = false;
    bool oomKilled = false;
    QString startError;     ///< Why Docker could not start it.
    qint64 memoryLimit = 0; ///< 0 means none.
    qint64 shmSize = 0;     ///< 0 if it has the host's.
    /// The GPUs that it asked for, in whichever way: indexes, UUIDs or `all`.
    QStringList gpuDevices;
    int pid = 0; ///< On the host, while it runs.
    QString workDir;
    /// The host's folders, by their paths in the container. With the overlay2 driver, what the
    /// container has written itself is there as `/`.
    QMap<QString, QString> hostFolders;
};

/// These read one element of what `docker inspect` prints.
Image imageFromJson(const Json &json);
Container containerFromJson(const Json &json);
/// Reads an image's own config file, which has no ID, tags or size.
Image imageFromConfig(const Json &config);

/// The hex of a `sha256:…` digest; empty for any other text, so it is safe as a file name.
QString digestHex(const QString &digest);

} // namespace td
