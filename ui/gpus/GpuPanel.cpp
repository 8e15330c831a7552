#include "ui/gpus/GpuPanel.h"

#include "ui/gpus/CardGrid.h"
#include "ui/gpus/ClusterPanel.h"
#include "ui/gpus/GpuCard.h"
#include "ui/widgets/Banner.h"

namespace td::ui {

GpuPanel::GpuPanel(Workspace &workspace, const QString &server, QWidget *page)
    : QWidget(page),
      m_workspace(workspace),
      m_watch(workspace),
      m_banner(new Banner(u"gpuBanner"_s)),
      m_cards(new CardGrid(190, 320, space::kMedium)),
      m_notes(makeParagraph({}, TextRole::Muted))
{
    m_notes->setObjectName(u"gpuNotes"_s);
    setLayout(makeColumn({m_banner, m_cards, m_notes}));
    connect(&m_watch, &GpuWatch::changed, this, &GpuPanel::refresh);
    m_watch.setViewer(page);
    m_watch.setServer(server);
}

void GpuPanel::refresh()
{
    const GpuNews news = m_watch.news();
    const QString fault = news && !*news ? news->error().message : QString();
    if (fault.isEmpty())
        m_banner->clear();
    else if (fault != m_fault)
        m_banner->showError(news->error());
    m_fault = fault;

    const GpuStatus status = m_watch.status();
    m_cards->setCount(status.gpus.size(), [](int position) { return new GpuCard(position); });
    for (qsizetype position = 0; const Gpu &gpu : status.gpus)
        m_cards->at<GpuCard>(position++)->setGpu(gpu);
    m_notes->setText(status.notes().join(u'\n'));
    m_notes->setHidden(m_notes->text().isEmpty());
    if (status.cluster) {
        if (!m_cluster)
            layout()->addWidget(m_cluster = new ClusterPanel(m_workspace, m_watch.server()));
        m_cluster->setStatus(*status.cluster);
    }
    m_cards->setHidden(status.gpus.isEmpty());
    setHidden(fault.isEmpty() && status.gpus.isEmpty() && !status.cluster);
}

} // namespace td::ui
