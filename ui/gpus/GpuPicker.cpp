#include "ui/gpus/GpuPicker.h"

#include "core/gpu/Picking.h"
#include "core/services/Workspace.h"
#include "ui/gpus/CardGrid.h"
#include "ui/gpus/GpuTile.h"
#include "ui/gpus/GpuWatch.h"
#include "ui/widgets/Parts.h"

#include <QEvent>

namespace td::ui {

GpuPicker::GpuPicker(Workspace &workspace)
    : m_watch(new GpuWatch(workspace)),
      m_title(makeLabel({}, TextRole::Heading)),
      m_hint(new ElidedLabel(TextRole::Muted)),
      m_tiles(new CardGrid(GpuTile::kNarrowest, GpuTile::kWidest, space::kSmall))
{
    setObjectName(u"gpuPicker"_s);
    m_watch->setParent(this);
    m_hint->setObjectName(u"gpuHint"_s);
    QHBoxLayout *header = makeRow({m_title, m_hint}, space::kMedium);
    header->setStretch(1, 1);
    QVBoxLayout *column = makeColumn({wrap(header), m_tiles});
    column->setContentsMargins(space::kLarge, space::kMedium, space::kLarge, space::kMedium);
    auto *card = new QFrame;
    card->setProperty("card", true);
    card->setLayout(column);
    setLayout(makeColumn({card}));
    connect(m_watch, &GpuWatch::changed, this, &GpuPicker::refresh);
    hide();
}

void GpuPicker::setServer(const QString &server)
{
    m_watch->setServer(server);
}

void GpuPicker::setRequest(const GpuRequest &request)
{
    m_request = request;
    refresh();
}

bool GpuPicker::event(QEvent *event)
{
    // It has to look while it is hidden, to learn that there is something to show.
    if (event->type() == QEvent::ParentChange) {
        m_watch->setViewer(parentWidget());
        refresh();
    }
    return QWidget::event(event);
}

void GpuPicker::refresh()
{
    const GpuStatus status = m_watch->status();
    const QString server = Workspace::serverTitle(m_watch->server());
    const auto allocation = pickGpus({m_request}, status.gpus, server, Reporter::silent());
    const bool isCount = m_request.kind == GpuRequest::Kind::Count;
    m_title->setText(tr("GPUs on %1").arg(server));
    const GpuNews news = m_watch->news();
    const bool isAway = news && !*news && mayPass(news->error());
    m_hint->setText(isAway        ? news->error().message
                    : !allocation ? allocation.error().message.section(u'\n', 0, 0)
                    : isCount ? tr("%1. A run would get the outlined ones; click to choose others.")
                                    .arg(status.summary())
                              : tr("%1. Click the ones to use.").arg(status.summary()));

    m_tiles->setCount(status.gpus.size(), [this](int position) {
        auto *tile = new GpuTile(position, GpuTile::Detail::Brief);
        tile->setCheckable(true);
        connect(tile, &GpuTile::clicked, this, [this, tile] { toggle(tile->gpu().index); });
        return tile;
    });
    const QList<int> indexes = chosen();
    for (qsizetype position = 0; const Gpu &gpu : status.gpus) {
        auto *tile = m_tiles->at<GpuTile>(position++);
        tile->setGpu(gpu);
        tile->setChecked(indexes.contains(gpu.index));
        tile->setEnabled(!gpu.isLost || tile->isChecked());
        tile->setLikely(isCount && allocation && allocation->indexes.contains(gpu.index));
    }
    m_tiles->setHidden(isAway);
    setVisible(parentWidget() && (isAway || !status.gpus.isEmpty()));
}

QList<int> GpuPicker::chosen() const
{
    const GpuStatus status = m_watch->status();
    QList<int> indexes;
    for (const Gpu &gpu : status.gpus) {
        if ((m_request.kind == GpuRequest::Kind::All && !gpu.isLost) ||
            (m_request.kind == GpuRequest::Kind::Devices && m_request.devices.contains(gpu.index)))
            indexes.append(gpu.index);
    }
    return indexes;
}

void GpuPicker::toggle(int index)
{
    QList<int> indexes = chosen();
    if (!indexes.removeOne(index))
        indexes.append(index);
    std::ranges::sort(indexes);
    const GpuRequest request =
        indexes.isEmpty() ? GpuRequest() : GpuRequest{GpuRequest::Kind::Devices, 0, indexes};
    setRequest(request);
    emit picked(request);
}

} // namespace td::ui
