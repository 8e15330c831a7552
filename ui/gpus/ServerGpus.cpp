#include "ui/gpus/ServerGpus.h"

#include "core/services/Workspace.h"
#include "ui/gpus/CardGrid.h"
#include "ui/gpus/GpuTile.h"
#include "ui/widgets/Parts.h"

namespace td::ui {
namespace {

QString headlineOf(const GpuNews &news)
{
    if (!news)
        return Tr::tr("Connecting…");
    if (!*news)
        return news->error().message;
    const GpuStatus &status = **news;
    if (status.cluster)
        return Tr::tr("Slurm: %1").arg(status.summary());
    if (status.gpus.isEmpty())
        return Tr::tr("No GPUs");
    QStringList parts{status.summary()};
    for (const Gpu &gpu : status.gpus)
        parts.append(gpu.name);
    if (!status.driver().isEmpty())
        parts.append(Tr::tr("driver %1").arg(status.driver()));
    parts.removeAll(QString());
    parts.removeDuplicates();
    return parts.join(u" · ");
}

} // namespace

ServerGpus::ServerGpus(Workspace &workspace, const QString &server, QWidget *page)
    : QFrame(page),
      m_watch(workspace),
      m_summary(new ElidedLabel(TextRole::Muted)),
      m_tiles(new CardGrid(GpuTile::kNarrowest, GpuTile::kWidest, space::kSmall)),
      m_notes(makeParagraph({}))
{
    setObjectName(u"gpusOf-"_s + server);
    setProperty("card", true);
    m_summary->setObjectName(u"summary"_s);
    m_notes->setObjectName(u"notes"_s);
    QLabel *title = new ElidedLabel(TextRole::Heading);
    title->setText(Workspace::serverTitle(server));
    QPushButton *button = makeButton(u"open"_s, tr("Open"), {}, ButtonKind::Flat);
    QHBoxLayout *header = makeRow({title, m_summary, button}, space::kMedium);
    header->setStretch(1, 1);
    setLayout(makeColumn({wrap(header), m_tiles, m_notes}));
    layout()->setContentsMargins(space::kLarge, space::kMedium, space::kLarge, space::kMedium);

    connect(button, &QPushButton::clicked, this, &ServerGpus::open);
    connect(&m_watch, &GpuWatch::changed, this, &ServerGpus::refresh);
    m_watch.setViewer(page);
    m_watch.setServer(server);
}

void ServerGpus::refresh()
{
    const GpuNews news = m_watch.news();
    const GpuStatus status = m_watch.status();
    m_summary->setText(headlineOf(news));
    m_tiles->setCount(status.gpus.size(), [this](int position) {
        auto *tile = new GpuTile(position, GpuTile::Detail::Full);
        connect(tile, &GpuTile::clicked, this, &ServerGpus::open);
        return tile;
    });
    for (qsizetype position = 0; const Gpu &gpu : status.gpus)
        m_tiles->at<GpuTile>(position++)->setGpu(gpu);
    m_notes->setText(news && !*news ? news->error().remedy : status.notes().join(u'\n'));
    m_notes->setHidden(m_notes->text().isEmpty());
    setHidden(m_watch.server() == kLocalServerName && status.gpus.isEmpty());
}

void ServerGpus::open()
{
    emit opened(m_watch.server());
}

} // namespace td::ui
