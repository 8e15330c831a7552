#pragma once

#include "core/host/Host.h"
#include "core/ssh/SshTarget.h"

#include <QDateTime>

#include "core/runtime/Engine.h"
#include "core/slurm/JobOptions.h"
#include <functional>

namespace td {

/// What stands for this computer wherever a server is named.
inline const QString kLocalServerName = u"local"_s;

/// What to do about a server that costs money for as long as it is on.
struct WhenDone
{
    QString command = {}; ///< Runs there once no run is left and all results are on this computer.
    int minutes = 10;     ///< How long that has to have been so.
    bool operator==(const WhenDone &) const = default;
};
constexpr int kMostIdleMinutes = 1440;

struct SavedServer
{
    QString name;
    SshAddress address;
    QString runRoot = {};               ///< Empty means ~/.traindock/runs.
    QList<ForwardRequest> tunnels = {}; ///< The user's own.
    RuntimeChoice runtime = {};
    JobOptions job = {}; ///< For projects that have none of their own there.
    WhenDone whenDone = {};
    bool operator==(const SavedServer &) const = default;
};

struct KnownProject
{
    QString folder;
    QString server = {};                 ///< Where it last ran.
    QString trusted = {};                ///< The digest of the privileges that the user confirmed.
    QMap<QString, JobOptions> jobs = {}; ///< By the servers' names.
    bool operator==(const KnownProject &) const = default;
};

enum class KeepWhen { Never, AsTheyAppear, AtTheEnd };
constexpr EnumNames<KeepWhen, 3> kKeepWhenNames{{"never", "as-they-appear", "at-the-end"}};

constexpr int kMostNewest = 9999;

/// Which of a run's numbered checkpoints are wanted. With neither choice, all are.
struct Retention
{
    int newest = 0;
    QString metric = {}; ///< The best by this curve is wanted too.
    bool isLowestBest = true;

    [[nodiscard]] bool keepsAll() const { return newest == 0 && metric.isEmpty(); }
    bool operator==(const Retention &) const = default;
};

/// Where a run's files go on this computer, and which of them go there by themselves.
struct KeepRule
{
    QString folder; ///< Each run has one of its own in it, named by its ID.
    KeepWhen when = KeepWhen::Never;
    QStringList patterns = {}; ///< Empty means all checkpoints.
    QString run = {}; ///< An ID. Without one, it is for the runs of `project` from `since` on.
    QString project = {};
    QDateTime since = {};
    bool isDone = false; ///< The run has ended, and all has come.
    Retention retention = {};
    bool operator==(const KeepRule &) const = default;
};

enum class ThemeChoice { System, Light, Dark };
constexpr EnumNames<ThemeChoice, 3> kThemeChoiceNames{{"system", "light", "dark"}};

enum class Language { System, English, Chinese };
constexpr EnumNames<Language, 3> kLanguageNames{{"system", "en", "zh_CN"}};

/// Where this computer downloads from in place of the usual hosts. Each is a URL, or empty.
struct Mirrors
{
    QString python = {};   ///< An index for pip and uv.
    QString conda = {};    ///< What the names of channels are appended to.
    QString registry = {}; ///< For Docker Hub.
    QString hub = {};      ///< For Hugging Face.
    bool operator==(const Mirrors &) const = default;
};

/// Gives the URL in its plain form, with no slash at its end. An empty text stays empty.
Result<QString> parseMirror(const QString &text);

struct Preferences
{
    ThemeChoice theme = ThemeChoice::System;
    Language language = Language::System;
    bool notifies = true;
    bool closesToTray = false;
    QString downloads = {}; ///< Empty means the desktop's own folder for them.
    Mirrors mirrors = {};
    int liveIdleMinutes = 30; ///< With 0, a Live never ends by itself.
    QString editor = {};      ///< A command with {file} and {line}. Empty means one that is found.
    bool operator==(const Preferences &) const = default;
};

/// All that Traindock keeps on this computer. It holds no secrets.
struct Settings
{
    QList<SavedServer> servers;
    QList<KnownProject> projects;
    QList<KeepRule> keeps = {};
    Preferences preferences = {};
    bool operator==(const Settings &) const = default;

    [[nodiscard]] const SavedServer *findServer(const QString &name) const;
    /// `text` is a saved server's name, an ssh_config alias or `user@host[:port]`.
    Result<SavedServer> resolve(const QString &text) const;
    [[nodiscard]] const KnownProject *findProject(const QString &folder) const;
    /// The project's own for that server, or else the server's.
    [[nodiscard]] JobOptions jobOptions(const QString &folder, const QString &server) const;
    /// Adds the project if it is not known yet.
    KnownProject &project(const QString &folder);
    /// Adds `server`, or with `formerName` replaces the one of that name.
    Result<> putServer(const SavedServer &server, const QString &formerName = {});
    void removeServer(const QString &name);
    /// In place of the one for the same run, or for the same project's later runs.
    void putKeep(const KeepRule &rule);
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
    /// For before anything can be reported: a file that cannot be read gives the defaults, and
    /// stays.
    [[nodiscard]] Preferences preferences() const;

    /// Reads, changes and writes under a lock, so that two programs lose none of each other's
    /// edits.
    Result<Settings> update(const std::function<Result<>(Settings &)> &change,
                            Reporter &report) const;

private:
    Result<Settings> keepAside(const QString &reason, Reporter &report) const;

    QString m_path;
};

} // namespace td
