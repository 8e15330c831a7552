#include "ui/workspace/MachinePage.h"

#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"
#include "ui/workspace/ServerState.h"

#include <QSysInfo>

namespace td::ui {

MachinePage::MachinePage(Workspace &workspace, const QString &name, const QString &title,
                         QWidget *action)
    : ListPage(name, title, action), m_workspace(workspace)
{
    connect(&workspace, &Workspace::serversChanged, this, &MachinePage::updateRows);
}

void MachinePage::showRow(const QString &server)
{
    View &view = m_views[server];
    if (!view.widget)
        view = {makeView(server), m_workspace.machine(server)};
    showPane(view.widget);
}

void MachinePage::updateRows()
{
    bool showsStaleView = false;
    for (const QString &server : m_views.keys()) {
        if (m_views[server].machine != m_workspace.machine(server)) {
            QWidget *stale = m_views.take(server).widget;
            showsStaleView = showsStaleView || stale == currentPane();
            stale->deleteLater();
        }
    }
    QList<ListRow> rows = leadingRows();
    for (const QString &name : m_workspace.serverNames()) {
        const SavedServer *saved = m_workspace.settings().findServer(name);
        rows.append({name, Workspace::serverTitle(name),
                     saved ? saved->address.toText() : QSysInfo::machineHostName(),
                     badgeOf(*m_workspace.monitor(name))});
    }
    setRows(rows);
    if (showsStaleView)
        showRow(currentKey());
}

} // namespace td::ui
