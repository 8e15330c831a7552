#include "ui/Workspace.h"

#include "ui/RunMonitor.h"

namespace td::ui {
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
    : m_store(std::move(store)), m_sshConfigFile(std::move(sshConfigFile)), m_prompter(prompter)
{}

Workspace::~Workspace() = default;

void Workspace::load()
{
    WarningRelay relay(*this);
    const auto settings = m_store.load(relay);
    if (!settings)
        emit warned(settings.error());
    adopt(settings.value_or(Settings()));
}

Result<> Workspace::changeSettings(const std::function<Result<>(Settings &)> &change)
{
    WarningRelay relay(*this);
    TD_TRY(settings, m_store.update(change, relay));
    if (settings != m_settings)
        adopt(settings);
    return {};
}

void Workspace::adopt(const Settings &settings)
{
    const Settings former = std::exchange(m_settings, settings);
    auto monitors = std::exchange(m_monitors, {});
    for (const QString &name : serverNames()) {
        const SavedServer *now = m_settings.findServer(name);
        const SavedServer *before = former.findServer(name);
        if (monitors.contains(name) && (!now || (before && *before == *now))) {
            m_monitors[name] = std::move(monitors[name]);
            continue;
        }
        auto monitor = std::make_unique<RunMonitor>(now ? Machine::remote(*now, m_sshConfigFile)
                                                        : Machine::local());
        connect(monitor.get(), &RunMonitor::changed, this, &Workspace::serversChanged);
        m_monitors[name] = std::move(monitor);
    }
    emit settingsChanged();
    emit serversChanged();
}

QStringList Workspace::serverNames() const
{
    QStringList names{kLocalServerName};
    for (const SavedServer &server : m_settings.servers)
        names.append(server.name);
    names.removeDuplicates();
    return names;
}

QString Workspace::serverTitle(const QString &server)
{
    return server == kLocalServerName ? tr("This computer") : server;
}

RunMonitor *Workspace::monitor(const QString &server) const
{
    const auto found = m_monitors.find(server);
    return found == m_monitors.end() ? nullptr : found->second.get();
}

std::shared_ptr<Machine> Workspace::machine(const QString &server) const
{
    const RunMonitor *found = monitor(server);
    return found ? found->machine() : nullptr;
}

} // namespace td::ui
