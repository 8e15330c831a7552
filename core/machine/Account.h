#pragma once

#include "core/host/Runner.h"
#include "core/runtime/Engine.h"

namespace td {

/// What a host has to run things with. It is looked for only where Docker is missing or unwanted.
struct HostOffers
{
    bool hasPodman = false;
    bool isContainer = false;   ///< As a rented box is, where no engine could be installed.
    QString apptainer = {};     ///< The path of that, or of Singularity.
    QString cluster = {};       ///< Its name, if the host can submit jobs to Slurm.
    QStringList variables = {}; ///< NAME=value, if it took a login shell to find those two.
    QString processor = {};
    int cpus = 0;
};

struct Account
{
    QString user;
    uint uid = 0;
    uint gid = 0;
    QString home;
    /// Tells apart servers that share a home over NFS. All login nodes of a cluster have the same.
    QString hostId;
    QString runRoot; ///< Absolute, like the next.
    QString layerCache = {};
    QList<uint> groups = {}; ///< All but `gid`.
    QString computerId = {}; ///< It differs between login nodes too.
    HostOffers offers = {};

    /// A folder beside the runs that is this account's alone, although others may share theirs.
    [[nodiscard]] QString ownFolder(const QString &name) const;
};

/// `runRoot` is as the user has chosen it, or empty.
Result<Account> readAccount(Runner &host, const QString &runRoot, const RuntimeChoice &choice,
                            const Context &context);

/// What to use on a host that has no Docker. Nothing if that is for the user to say.
std::optional<RuntimeKind> runtimeAmong(const HostOffers &offers);

} // namespace td
