#include "core/services/Workspace.h"

#include "core/services/CopyKeeper.h"
#include "core/services/FinishWatch.h"
#include "core/services/LiveKeeper.h"
#include "core/services/RunMonitor.h"
#include "core/services/TunnelKeeper.h"

namespace td {
namespace {

class WarningRelay final : public Reporter
{
public:
    explicit WarningRelay(Workspace &workspace) : m_workspace(workspace) {}
    void warning(const Error &warning) override { emit m_workspace.warned(warning); }

private:
    Workspace &m_workspace;
};

} // namespace

Workspace::Workspace(SettingsStore store, QString sshConfigFile, Prompter &prompter)
    : m_store(std::move(store)),
      m_sshConfigFile(std::move(sshConfigFile)),
      m_prompter(prompter),
      m_activities(prompter),
      m_copies(std::make_unique<CopyKeeper>(*this)),
      m_finishes(std::make_unique<FinishWatch>(*this)),
      m_lives(std::make_unique<LiveKeeper>(*this))
{
    connect(&m_activities, &Activities::started, this, &Workspace::activityStarted);
    connect(&m_activities, &Activities::warned, this, &Workspace::warned);
    connect(&m_activities, &Activities::failedUnseen, this, &Workspace::warned);
    m_serverNews.setSingleShot(true);
    connect(&m_serverNews, &QTimer::timeout, this, &Workspace::serversChanged);
}

Workspace::~Workspace() = default;

void Workspace::load()
{
    WarningRelay relay(*this);
    const auto settings = m_store.load(relay);
    if (!settings)
        emit warned(settings.error());
    apply(settings.value_or(Settings()));
}

Result<> Workspace::changeSettings(const std::function<Result<>(Settings &)> &change)
{
    WarningRelay relay(*this);
    TD_TRY(settings, m_store.update(change, relay));
    if (settings != m_settings)
        apply(settings);
    return {};
}

Result<> Workspace::changeServer(const QString &server,
                                 const std::function<void(SavedServer &)> &change)
{
    return changeSettings([&](Settings &settings) {
        for (SavedServer &saved : settings.servers) {
            if (saved.name == server)
                change(saved);
        }
        return Result<>();
    });
}

void Workspace::apply(const Settings &settings)
{
    const Settings former = std::exchange(m_settings, settings);
    auto servers = std::exchange(m_servers, {});
    for (const QString &name : serverNames()) {
        const SavedServer *now = m_settings.findServer(name);
        const SavedServer *before = former.findServer(name);
        Server &server = m_servers[name] = std::move(servers[name]);
        const bool isEdited = now && before &&
                              (now->address != before->address || now->runRoot != before->runRoot ||
                               now->runtime != before->runtime);
        if (!server.monitor || isEdited) {
            const auto machine = now ? Machine::remote(*now, m_sshConfigFile) : Machine::local();
            const QString identity = now ? now->address.toText() + u' ' + now->runRoot : name;
            server = {std::make_unique<RunMonitor>(machine, identity),
                      std::make_unique<TunnelKeeper>(machine)};
            connect(server.monitor.get(), &RunMonitor::changed, this, [this, name] {
                keepTunnels(name);
                m_serverNews.start(0);
            });
            connect(server.monitor.get(), &RunMonitor::ended, this,
                    [this, name](const Run &run, bool wasMissed) {
                        emit runEnded(name, run, wasMissed);
                    });
            connect(server.tunnels.get(), &TunnelKeeper::failed, this, &Workspace::warned);
        }
        keepTunnels(name);
    }
    emit settingsChanged();
    emit serversChanged();
}

void Workspace::keepTunnels(const QString &server)
{
    const SavedServer *saved = m_settings.findServer(server);
    const auto found = m_servers.find(server);
    if (!saved || found == m_servers.end())
        return;
    QList<ForwardRequest> wanted = saved->tunnels;
    for (const Run &run : found->second.monitor->runs())
        wanted += run.portForwards();
    found->second.tunnels->keep(wanted);
}

QStringList Workspace::serverNames() const
{
    QStringList names{kLocalServerName};
    for (const SavedServer &server : m_settings.servers)
        names.append(server.name);
    names.removeDuplicates();
    return names;
}

QSet<QString> Workspace::imagesOfRuns() const
{
    QSet<QString> images;
    for (const QString &server : serverNames()) {
        for (const Run &run : monitor(server)->runs())
            images.insert(run.record.imageReference);
    }
    return images;
}

QString Workspace::serverTitle(const QString &server)
{
    return server == kLocalServerName ? tr("This computer") : server;
}

RunMonitor *Workspace::monitor(const QString &server) const
{
    const auto found = m_servers.find(server);
    return found == m_servers.end() ? nullptr : found->second.monitor.get();
}

std::shared_ptr<Machine> Workspace::machine(const QString &server) const
{
    const RunMonitor *found = monitor(server);
    return found ? found->machine() : nullptr;
}

} // namespace td
