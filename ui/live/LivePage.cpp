#include "ui/live/LivePage.h"

#include "core/services/LiveKeeper.h"
#include "ui/live/LiveView.h"
#include "ui/runs/RunIndex.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

LivePage::LivePage(Workspace &workspace) : ListPage(u"live"_s, tr("Live")), m_workspace(workspace)
{
    QPushButton *projects =
        makeButton(u"liveToProjects"_s, tr("Go to projects"), Icon::Folder, ButtonKind::Primary);
    m_none = new EmptyState(
        Icon::Terminal, tr("No Live is open"),
        tr("Press Live on a project's page, or Debug this on a run that has failed."), {projects});
    m_none->setObjectName(u"noLive"_s);
    hideListOfOne();
    showPane(m_none);
    connect(projects, &QPushButton::clicked, this, &LivePage::projectsRequested);
    connect(&workspace.lives(), &LiveKeeper::changed, this, &LivePage::updateViews);
}

bool LivePage::showLive(const QString &server, const QString &runId)
{
    const QString key = RunIndex::keyOf(server, runId);
    if (!m_views.contains(key))
        return false;
    choose(key);
    m_views[key]->setFocus();
    return true;
}

void LivePage::updateViews()
{
    QMap<QString, LiveView *> former = std::exchange(m_views, {});
    for (LiveLink *link : m_workspace.lives().links()) {
        const QString key = RunIndex::keyOf(link->server(), link->subject().run.record.id);
        if (former.contains(key) && former[key]->link() == link) {
            m_views[key] = former.take(key);
            continue;
        }
        addPane(m_views[key] = new LiveView(*link, m_workspace));
        connect(link, &LiveLink::changed, this, &LivePage::listRows, Qt::QueuedConnection);
        connect(link, &LiveLink::told, this, [this](const live::Event &event) {
            if (std::holds_alternative<live::Connected>(event) ||
                std::holds_alternative<live::Interrupted>(event))
                listRows();
        });
    }
    qDeleteAll(former);
    listRows();
    showRowWhenVisible();
    emit livesChanged();
}

void LivePage::listRows()
{
    QList<ListRow> rows;
    for (const auto &[key, view] : m_views.asKeyValueRange()) {
        const LiveLink &link = *view->link();
        rows.append({key, link.subject().run.record.name, Workspace::serverTitle(link.server()),
                     badgeOf(link)});
    }
    setRows(rows);
}

void LivePage::showRow(const QString &key)
{
    showPane(m_views.contains(key) ? m_views[key] : m_none);
}

} // namespace td::ui
