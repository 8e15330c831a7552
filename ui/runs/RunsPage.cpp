#include "ui/runs/RunsPage.h"

#include "ui/RunMonitor.h"
#include "ui/Workspace.h"
#include "ui/runs/RunView.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"

namespace td::ui {
namespace {

// Each costs a web page here and a command slot on its server.
constexpr int kOpenDashboards = 3;

QString keyOf(const QString &server, const QString &runId)
{
    return runId + u'@' + server;
}

} // namespace

RunsPage::RunsPage(Workspace &workspace)
    : ListPage(u"runs"_s, tr("Runs")),
      m_workspace(workspace),
      m_serverBanner(new Banner(u"offlineBanner"_s)),
      m_connect(makeButton(u"connectServer"_s, tr("Connect"), Icon::Connect, ButtonKind::Primary))
{
    QPushButton *projects =
        makeButton(u"goToProjects"_s, tr("Go to projects"), Icon::Folder, ButtonKind::Primary);
    m_noRuns = new EmptyState(Icon::Runs, tr("No runs yet"),
                              tr("Open a project and press Run. Runs live on their server, so they "
                                 "go on when you close Traindock."),
                              {projects});
    m_serverState = new EmptyState(Icon::Servers, {}, {}, {m_connect});
    QVBoxLayout *layout = makeColumn({m_serverBanner, m_serverState});
    layout->setStretch(1, 1);
    layout->setContentsMargins(space::kPage, space::kLarge, space::kPage, space::kLarge);
    m_serverPane = wrap(layout);
    showPane(m_serverPane);
    showPane(m_noRuns);

    connect(projects, &QPushButton::clicked, this, &RunsPage::projectsRequested);
    connect(m_connect, &QPushButton::clicked, this, [this] {
        m_workspace.monitor(m_entries.value(currentKey()).server)->refresh(m_workspace.prompter());
    });
    connect(&workspace, &Workspace::serversChanged, this, &RunsPage::updateRows);
}

void RunsPage::showRun(const QString &server, const QString &runId)
{
    choose(keyOf(server, runId));
}

void RunsPage::collectEntries()
{
    m_entries.clear();
    for (const QString &server : m_workspace.serverNames()) {
        const RunMonitor *monitor = m_workspace.monitor(server);
        for (const Run &run : monitor->runs())
            m_entries.insert(keyOf(server, run.record.id), {server, run});
        // A desktop without Docker has no runs, and that is no fault.
        if (monitor->state() != RunMonitor::State::Online && server != kLocalServerName)
            m_entries.insert(keyOf(server, {}), {server, {}});
    }
}

void RunsPage::updateRows()
{
    collectEntries();
    for (const QString &key : m_views.keys()) {
        RunView *view = m_views[key];
        const Entry entry = m_entries.value(key);
        if (entry.run && view->machine() == m_workspace.machine(entry.server)) {
            const auto state = m_workspace.monitor(entry.server)->state();
            view->setRun(*entry.run, state == RunMonitor::State::Online);
        } else {
            m_recent.removeAll(key);
            m_views.take(key)->deleteLater();
        }
    }

    QStringList keys = m_entries.keys();
    keys.sort();
    std::ranges::stable_sort(keys, std::greater(), [this](const QString &key) {
        const Entry &entry = m_entries[key];
        return entry.run ? entry.run->record.created.toMSecsSinceEpoch() : -1;
    });
    QList<ListRow> rows;
    for (const QString &key : keys) {
        const auto &[server, run] = m_entries[key];
        const QString title = Workspace::serverTitle(server);
        if (run) {
            const QString time =
                QLocale().toString(run->record.created.toLocalTime(), u"d MMM HH:mm");
            rows.append({key, run->record.name, title + u"  ·  "_s + time, badgeOf(*run)});
        } else {
            rows.append(
                {key, title, tr("Server not connected"), m_workspace.monitor(server)->badge()});
        }
    }
    setRows(rows);
    if (!m_views.contains(currentKey()))
        showRow(currentKey());
}

void RunsPage::showRow(const QString &key)
{
    const Entry entry = m_entries.value(key);
    if (entry.server.isEmpty()) {
        showPane(m_noRuns);
        return;
    }
    if (!entry.run) {
        showServer(entry.server);
        return;
    }
    RunView *&view = m_views[key];
    if (!view) {
        view = new RunView(m_workspace, entry.server, *entry.run);
        view->setRun(*entry.run,
                     m_workspace.monitor(entry.server)->state() == RunMonitor::State::Online);
    }
    showPane(view);
    m_recent.removeAll(key);
    m_recent.append(key);
    if (m_recent.size() > kOpenDashboards)
        m_views[m_recent.takeFirst()]->suspend();
}

void RunsPage::showServer(const QString &server)
{
    const RunMonitor *monitor = m_workspace.monitor(server);
    const bool offline = monitor->state() == RunMonitor::State::Offline;
    m_connect->setVisible(offline);
    m_serverState->setText(offline ? tr("Not connected to %1").arg(server)
                                   : tr("Connecting to %1…").arg(server),
                           tr("Its runs go on without you, and show up once you are connected."));
    if (offline && monitor->problem().code != ErrorCode::LoginNeeded)
        m_serverBanner->showError(monitor->problem());
    else
        m_serverBanner->clear();
    showPane(m_serverPane);
}

} // namespace td::ui
