#include "ui/gpus/AllGpusView.h"

#include "core/services/Workspace.h"
#include "ui/gpus/ServerGpus.h"
#include "ui/widgets/Parts.h"

#include <QTimer>

namespace td::ui {

AllGpusView::AllGpusView(Workspace &workspace)
    : m_workspace(workspace), m_column(makeColumn({nullptr}, space::kMedium))
{
    QLabel *legend = new ElidedLabel(TextRole::Muted);
    legend->setText(tr("Load, memory, temperature and power, and who holds each card"));
    makePageLayout(this, makeLabel(tr("All GPUs"), TextRole::Title), legend, {})
        ->addWidget(makeScrollable(m_column), 1);
    connect(&workspace, &Workspace::settingsChanged, this, &AllGpusView::listServers);
    listServers();
}

void AllGpusView::listServers()
{
    if (std::exchange(m_servers, m_workspace.serverNames()) == m_workspace.serverNames())
        return;
    qDeleteAll(std::exchange(m_rows, {}));
    addRows();
}

void AllGpusView::addRows()
{
    constexpr int kRowsAtOnce = 8; // A screenful; the rest follow between other events.
    for (const QString &server : m_servers.mid(m_rows.size(), kRowsAtOnce)) {

        auto *row = new ServerGpus(m_workspace, server, this);
        connect(row, &ServerGpus::opened, this, &AllGpusView::opened);
        m_column->insertWidget(int(m_rows.size()), row);
        m_rows.append(row);
    }
    if (m_rows.size() < m_servers.size())
        QTimer::singleShot(20, this, &AllGpusView::addRows);
}

} // namespace td::ui
