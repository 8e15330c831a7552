#pragma once

#include <QStringList>

namespace td {

enum class ImageStore { Classic, Containerd };

/// What a runtime says of itself.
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
    bool remapsUsers = false; ///< With userns-remap, a container's accounts are not the server's.
    bool usesSelinux = false;

    [[nodiscard]] bool isSnap() const { return root.startsWith(u"/var/snap/"); }

    [[nodiscard]] QString imageFolder() const
    {
        return containerdRoot.isEmpty() ? root : containerdRoot;
    }
};

} // namespace td
