#pragma once

#include "core/host/Filesystem.h"
#include "core/host/Runner.h"

namespace td::doctor {

/// Which package commands a server takes.
enum class Family { Ubuntu, Debian, RedHat, Suse, Other };

/// What an ordinary account can read about a server's system. What it cannot stays empty.
struct System
{
    Family family = Family::Other;
    QString name = {};
    QString kernel = {}; ///< Safe as part of a package's name.

    int nvidiaCards = 0; ///< On the PCI bus, with or without a driver.
    QString loadedDriver = {};
    bool hasNouveau = false;
    QStringList kernelsWithDriver = {};
    QStringList dkms = {};
    bool hasSecureBoot = false;
    QStringList kernelLog = {};  ///< Its lines about the driver.
    QStringList unattended = {}; ///< Such upgrades of the kernel or the driver; the last is newest.

    bool hasDockerProgram = false;
    std::optional<QByteArray> daemonJson = {};
    QStringList toolkitPrograms = {}; ///< By name, and by each full path.
    QStringList leftovers = {};       ///< Paths of nvidia-docker 1.
    bool hasTwoPackageLists = false;  ///< Both nvidia-docker's and the toolkit's.

    std::optional<Filesystem> dockerDisk = {};
    std::optional<Filesystem> runDisk = {};
    bool hasRemoteRunDisk = false;
    QStringList poorTools = {};     ///< Those that are missing, or lack an option that is needed.
    QStringList endedAtLogout = {}; ///< See logoutProblem().
    bool hasSlurmProgram = false;
    /// Of the usual places for data, the one with the most room. Its mountPoint is that folder.
    std::optional<Filesystem> dataDisk = {};
};

/// `dockerFolder` may be empty.
Result<System> readSystem(Runner &host, const QString &dockerFolder, const QString &runRoot,
                          const Context &context);

} // namespace td::doctor
