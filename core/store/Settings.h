#pragma once

#include "core/host/Host.h"
#include "core/ssh/SshTarget.h"

#include <functional>

namespace td {

/// What stands for this computer wherever a server is named.
inline const QString kLocalServerName = u"local"_s;

struct SavedServer
{
    QString name;
    SshAddress address;
    QString runRoot = {};               ///< Empty means ~/.traindock/runs.
    QList<ForwardRequest> tunnels = {}; ///< The user's own.
    bool operator==(const SavedServer &) const = default;
};

struct KnownProject
{
    QString folder;
    QString server = {};  ///< Where it last ran.
    QString trusted = {}; ///< The digest of the privileges that the user confirmed.
    bool operator==(const KnownProject &) const = default;
};

/// All that Traindock keeps on this computer. It holds no secrets.
struct Settings
{
    QList<SavedServer> servers;
    QList<KnownProject> projects;
    bool operator==(const Settings &) const = default;

    [[nodiscard]] const SavedServer *findServer(const QString &name) const;
    [[nodiscard]] const KnownProject *findProject(const QString &folder) const;
    /// Adds the project if it is not known yet.
    KnownProject &project(const QString &folder);
    /// Adds `server`, or with `formerName` replaces the one of that name.
    Result<> putServer(const SavedServer &server, const QString &formerName = {});
    void removeServer(const QString &name);
};

/// settings.json, shared by the window and the command line.
class SettingsStore
{
public:
    explicit SettingsStore(QString path = defaultPath()) : m_path(std::move(path)) {}
    static QString defaultPath();

    /// A damaged file is renamed and reported as a warning, and the settings start afresh. A file
    /// from a newer release is an error, and stays where it is.
    Result<Settings> load(Reporter &report) const;
    /// Reads, changes and writes under a lock, so that two programs lose none of each other's
    /// edits.
    Result<Settings> update(const std::function<Result<>(Settings &)> &change,
                            Reporter &report) const;

private:
    Result<Settings> keepAside(const QString &reason, Reporter &report) const;

    QString m_path;
};

} // namespace td
