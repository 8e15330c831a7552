#include "core/settings/Settings.h"

#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/base/Units.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QUrl>

namespace td {
namespace {

constexpr int kVersion = 1;

Json toJson(const Settings &settings)
{
    Json json{{"version", kVersion}, {"servers", Json::array()}, {"projects", Json::array()}};
    for (const auto &[name, address, runRoot, requests, runtime, job, whenDone] :
         settings.servers) {
        Json tunnels = Json::array();
        for (const ForwardRequest &request : requests)
            tunnels.push_back({{"name", request.label},
                               {"port", request.port},
                               {"localPort", request.preferredLocalPort}});
        json["servers"].push_back(
            {{"name", name},
             {"host", address.host},
             {"user", address.user},
             {"port", address.port ? Json(*address.port) : Json()},
             {"login", kLoginMethodNames.name(address.login)},
             {"keyFile", address.keyFile},
             {"jump", address.jump},
             {"runRoot", runRoot},
             {"tunnels", tunnels},
             {"runtime", runtime.kind ? Json(kRuntimeNames.name(*runtime.kind)) : Json()},
             {"environment", runtime.environment},
             {"modules", runtime.modules},
             {"job", jobOptionsToJson(job)},
             {"whenDone", {{"command", whenDone.command}, {"minutes", whenDone.minutes}}}});
    }
    for (const auto &[folder, server, trusted, options] : settings.projects) {
        Json jobs = Json::object();
        for (const auto &[cluster, job] : options.asKeyValueRange())
            jobs[cluster.toStdString()] = jobOptionsToJson(job);
        json["projects"].push_back(
            {{"folder", folder}, {"server", server}, {"trusted", trusted}, {"jobs", jobs}});
    }
    json["keeps"] = Json::array();
    for (const KeepRule &rule : settings.keeps) {
        json["keeps"].push_back({{"folder", rule.folder},
                                 {"when", kKeepWhenNames.name(rule.when)},
                                 {"patterns", rule.patterns},
                                 {"run", rule.run},
                                 {"project", rule.project},
                                 {"since", rule.since.toUTC().toString(Qt::ISODateWithMs)},
                                 {"done", rule.isDone},
                                 {"newest", rule.retention.newest},
                                 {"metric", rule.retention.metric},
                                 {"highestIsBest", !rule.retention.isLowestBest}});
    }
    const Preferences &preferences = settings.preferences;
    json["preferences"] = {{"theme", kThemeChoiceNames.name(preferences.theme)},
                           {"language", kLanguageNames.name(preferences.language)},
                           {"notifications", preferences.notifies},
                           {"closeToTray", preferences.closesToTray},
                           {"downloads", preferences.downloads},
                           {"liveIdleMinutes", preferences.liveIdleMinutes},
                           {"editor", preferences.editor},
                           {"mirrors",
                            {{"python", preferences.mirrors.python},
                             {"conda", preferences.mirrors.conda},
                             {"registry", preferences.mirrors.registry},
                             {"huggingFace", preferences.mirrors.hub}}}};
    return json;
}

std::optional<quint16> portOf(const Json &json)
{
    const qint64 number = numberOf(json);
    return number > 0 && std::in_range<quint16>(number) ? std::optional(quint16(number))
                                                        : std::nullopt;
}

std::optional<SavedServer> serverFromJson(const Json &json)
{
    const Json &port = member(json, "port");
    const Json &login = member(json, "login");
    const auto method =
        login.is_null() ? LoginMethod::Automatic : kLoginMethodNames.find(textOf(login));
    SavedServer server{textOf(member(json, "name")),
                       {textOf(member(json, "host")), textOf(member(json, "user"))},
                       textOf(member(json, "runRoot"))};
    if (server.name.isEmpty() || server.address.host.isEmpty() || !method ||
        (!port.is_null() && !portOf(port)))
        return {};
    for (const Json &tunnel : member(json, "tunnels")) {
        const auto remote = portOf(member(tunnel, "port"));
        const auto local = portOf(member(tunnel, "localPort"));
        if (!remote || !local)
            return {};
        server.tunnels.append({textOf(member(tunnel, "name")), *remote, *local});
    }
    server.address.port = portOf(port);
    server.address.jump = textOf(member(json, "jump"));
    server.address.login = *method;
    server.address.keyFile = textOf(member(json, "keyFile"));
    server.runtime = {kRuntimeNames.find(textOf(member(json, "runtime"))),
                      textOf(member(json, "environment")), textsOf(member(json, "modules"))};
    server.job = jobOptionsFromJson(member(json, "job"));
    if (const Json &done = member(json, "whenDone"); done.is_object()) {
        server.whenDone = {
            textOf(member(done, "command")),
            int(std::clamp<qint64>(numberOf(member(done, "minutes")), 0, kMostIdleMinutes))};
    }
    return server;
}

Preferences preferencesFromJson(const Json &json)
{
    const auto mirror = [&json](const char *key) {
        return parseMirror(textOf(member(member(json, "mirrors"), key))).value_or(QString());
    };
    const Json &idle = member(json, "liveIdleMinutes");
    return {kThemeChoiceNames.find(textOf(member(json, "theme"))).value_or(ThemeChoice::System),
            kLanguageNames.find(textOf(member(json, "language"))).value_or(Language::System),
            !member(json, "notifications").is_boolean() || isTrue(member(json, "notifications")),
            isTrue(member(json, "closeToTray")),
            textOf(member(json, "downloads")),
            {mirror("python"), mirror("conda"), mirror("registry"), mirror("huggingFace")},
            idle.is_number() ? int(std::clamp<qint64>(numberOf(idle), 0, kMostIdleMinutes))
                             : Preferences().liveIdleMinutes,
            textOf(member(json, "editor"))};
}

/// All or nothing: dropping one odd entry would lose it at the next save.
std::optional<Settings> fromJson(const Json &json)
{
    if (numberOf(member(json, "version")) != kVersion)
        return {};
    Settings settings;
    for (const Json &entry : member(json, "servers")) {
        const auto server = serverFromJson(entry);
        if (!server)
            return {};
        settings.servers.append(*server);
    }
    for (const Json &entry : member(json, "projects")) {
        settings.projects.append({textOf(member(entry, "folder")), textOf(member(entry, "server")),
                                  textOf(member(entry, "trusted"))});
        if (settings.projects.last().folder.isEmpty())
            return {};
        for (const auto &job : member(entry, "jobs").items())
            settings.projects.last().jobs.insert(QString::fromStdString(job.key()),
                                                 jobOptionsFromJson(job.value()));
    }
    for (const Json &entry : member(json, "keeps")) {
        const auto when = kKeepWhenNames.find(textOf(member(entry, "when")));
        const QString folder = textOf(member(entry, "folder"));
        if (!when || folder.isEmpty())
            return {};
        settings.keeps.append(
            {folder,
             *when,
             textsOf(member(entry, "patterns")),
             textOf(member(entry, "run")),
             textOf(member(entry, "project")),
             QDateTime::fromString(textOf(member(entry, "since")), Qt::ISODateWithMs),
             isTrue(member(entry, "done")),
             {int(std::clamp<qint64>(numberOf(member(entry, "newest")), 0, kMostNewest)),
              textOf(member(entry, "metric")), !isTrue(member(entry, "highestIsBest"))}});
    }
    settings.preferences = preferencesFromJson(member(json, "preferences"));
    return settings;
}

} // namespace

Result<QString> parseMirror(const QString &text)
{
    // It goes into Dockerfiles as it is, so it may hold nothing that has a meaning there.
    static const QRegularExpression plain(uR"(\Ahttps?://[\w\[][\w.:/~%+\[\]-]*\z)"_s);
    const QString typed = text.trimmed();
    if (typed.isEmpty())
        return QString();
    const QUrl url(typed.contains(u"://") ? typed : u"https://"_s + typed);
    if (!url.userInfo().isEmpty()) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("The address of a mirror holds a login, which would end up in images."),
                     Tr::tr("Use a mirror that needs none.")};
    }
    const QString clean = url.toString(QUrl::FullyEncoded | QUrl::StripTrailingSlash);
    if (clean.contains(plain))
        return clean.endsWith(u'/') ? clean.chopped(1) : clean;
    return Error{ErrorCode::InvalidInput, Tr::tr("“%1” is not the address of a mirror.").arg(typed),
                 Tr::tr("Write it like https://mirror.example.edu/simple.")};
}

const SavedServer *Settings::findServer(const QString &name) const
{
    const auto found = std::ranges::find(servers, name, &SavedServer::name);
    return found == servers.end() ? nullptr : &*found;
}

Result<SavedServer> Settings::resolve(const QString &text) const
{
    if (const SavedServer *saved = findServer(text))
        return *saved;
    TD_TRY(address, parseSshAddress(text));
    return SavedServer{text, address};
}

void Settings::putKeep(const KeepRule &rule)
{
    keeps.removeIf([&rule](const KeepRule &other) {
        return other.run == rule.run && (!rule.run.isEmpty() || other.project == rule.project);
    });
    keeps.append(rule);
}

const KnownProject *Settings::findProject(const QString &folder) const
{
    const auto found = std::ranges::find(projects, folder, &KnownProject::folder);
    return found == projects.end() ? nullptr : &*found;
}

JobOptions Settings::jobOptions(const QString &folder, const QString &server) const
{
    const SavedServer *saved = findServer(server);
    const JobOptions usual = saved ? saved->job : JobOptions();
    const KnownProject *known = findProject(folder);
    return known ? known->jobs.value(server, usual) : usual;
}

KnownProject &Settings::project(const QString &folder)
{
    const auto found = std::ranges::find(projects, folder, &KnownProject::folder);
    return found == projects.end() ? projects.emplaceBack(KnownProject{folder}) : *found;
}

Result<> Settings::putServer(const SavedServer &server, const QString &formerName)
{
    if (server.name.isEmpty() || server.name == kLocalServerName ||
        (server.name != formerName && findServer(server.name))) {
        return Error{ErrorCode::InvalidInput, Tr::tr("The name “%1” is not free.").arg(server.name),
                     Tr::tr("Choose another name for this server.")};
    }
    if (server.address.login == LoginMethod::Key && server.address.keyFile.isEmpty()) {
        return Error{ErrorCode::InvalidInput, Tr::tr("The key file is missing."),
                     Tr::tr("Choose your private key, such as ~/.ssh/id_ed25519.")};
    }
    if (!server.runRoot.isEmpty() && !server.runRoot.startsWith(u'/') &&
        !server.runRoot.startsWith(u"~/")) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("The folder for runs, “%1”, is not absolute.").arg(server.runRoot),
                     Tr::tr("Start it with / or ~/.")};
    }
    const auto former = std::ranges::find(servers, formerName, &SavedServer::name);
    if (former == servers.end()) {
        servers.append(server);
        return {};
    }
    *former = server;
    for (KnownProject &known : projects) {
        if (known.server == formerName)
            known.server = server.name;
        if (known.jobs.contains(formerName))
            known.jobs.insert(server.name, known.jobs.take(formerName));
    }
    return {};
}

void Settings::removeServer(const QString &name)
{
    servers.removeIf([&name](const SavedServer &server) { return server.name == name; });
    for (KnownProject &known : projects)
        known.jobs.remove(name);
}

QString SettingsStore::defaultPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) +
           u"/traindock/settings.json"_s;
}

Result<Settings> SettingsStore::load(Reporter &report) const
{
    const auto bytes = readSmallFile(m_path, 4 * kMiB);
    if (!bytes && bytes.error().code == ErrorCode::NotFound)
        return Settings();
    if (!bytes)
        return keepAside(bytes.error().message, report);

    const Json json = parseJson(*bytes);
    if (numberOf(member(json, "version")) > kVersion) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("%1 was written by a newer release of Traindock.").arg(m_path),
                     Tr::tr("Update Traindock. Until then it leaves the file alone and saves "
                            "nothing.")};
    }
    if (auto settings = fromJson(json))
        return std::move(*settings);
    return keepAside({}, report);
}

Preferences SettingsStore::preferences() const
{
    const Json json = parseJson(readSmallFile(m_path, 4 * kMiB).value_or(QByteArray()));
    return preferencesFromJson(member(json, "preferences"));
}

Result<Settings> SettingsStore::keepAside(const QString &reason, Reporter &report) const
{
    const QString aside = u"%1.unreadable-%2-%3"_s.arg(
        m_path, QDate::currentDate().toString(u"yyyyMMdd"), randomHex(4));
    if (!QDir().rename(m_path, aside)) {
        return Error{ErrorCode::Failed, Tr::tr("Cannot read the settings in %1.").arg(m_path),
                     Tr::tr("Repair or move the file. Until then Traindock saves nothing."),
                     reason};
    }
    report.warning({ErrorCode::InvalidInput,
                    Tr::tr("The settings could not be read, so Traindock starts without them."),
                    Tr::tr("The file is kept as %1. Repair it and rename it to settings.json, or "
                           "add your servers again.")
                        .arg(aside),
                    reason});
    return Settings();
}

Result<Settings> SettingsStore::update(const std::function<Result<>(Settings &)> &change,
                                       Reporter &report) const
{
    constexpr int kLockWaitMs = 1000;
    const QString folder = QFileInfo(m_path).path();
    QDir().mkpath(folder);
    QLockFile lock(m_path + u".lock"_s);
    if (!lock.tryLock(kLockWaitMs)) {
        return Error{ErrorCode::Failed, Tr::tr("Cannot save the settings in %1.").arg(folder),
                     Tr::tr("Check the folder's permissions and free space, and try again.")};
    }
    TD_TRY(settings, load(report));
    const Settings before = settings;
    TD_CHECK(change(settings));
    if (settings != before)
        TD_CHECK(writeAtomically(m_path, jsonText(toJson(settings))));
    return settings;
}

} // namespace td
