#include "ui/gpus/GpuTile.h"

#include "core/base/Tr.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/Parts.h"

#include <QPainter>

namespace td::ui {
namespace {

constexpr int kTileBar = 4;
constexpr int kTileGap = 3;

} // namespace

Badge gpuBadge(const Gpu &gpu)
{
    const std::array tones{Tone::Good, Tone::Accent, Tone::Neutral, Tone::Warning, Tone::Bad};
    return {gpuStateTitle(gpu.state()), tones.at(size_t(gpu.state()))};
}

int memoryShare(const Gpu &gpu)
{
    if (!gpu.memoryUsed || gpu.memoryTotal <= 0)
        return 0;
    return int(std::min<qint64>(100 * *gpu.memoryUsed / *gpu.memoryTotal, 100));
}

GpuTile::GpuTile(int position, Detail detail) : m_detail(detail)
{
    setObjectName(u"gpu%1"_s.arg(position));
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
}

void GpuTile::setGpu(const Gpu &gpu)
{
    m_gpu = gpu;
    const QString all =
        QStringList{tr("GPU %1: %2").arg(QString::number(gpu.index), gpuStateTitle(gpu.state())),
                    gpu.name, tr("Load %1, memory %2").arg(gpu.loadText(), gpu.memoryText()),
                    tr("Temperature %1, power %2").arg(gpu.temperatureText(), gpu.powerText()),
                    gpu.occupancy()}
            .join(u'\n');
    setText(withoutMnemonics(all));
    setToolTip(plainToolTip(all));
    update();
}

void GpuTile::setLikely(bool isLikely)
{
    m_isLikely = isLikely;
    update();
}

QSize GpuTile::sizeHint() const
{
    const int lines = m_detail == Detail::Full ? 4 : 3;
    return {kNarrowest,
            lines * fontMetrics().height() + kTileBar + 2 * kTileGap + 2 * space::kSmall};
}

void GpuTile::paintGround(QPainter &painter) const
{
    const bool isMarked = isChecked() || m_isLikely;
    painter.setPen(QPen(hasFocus() ? theme().text
                        : isMarked ? theme().accent
                                   : theme().outline,
                        isMarked || hasFocus() ? 1.5 : 1,
                        m_isLikely ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(isChecked()                   ? theme().selection
                     : underMouse() && isEnabled() ? theme().hover
                                                   : theme().field);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.75, 0.75, -0.75, -0.75), 6, 6);
}

QString GpuTile::holderLine(int room, const QFontMetrics &metrics) const
{
    if (m_gpu.holders.isEmpty())
        return gpuStateTitle(m_gpu.state());
    const GpuHolder &first = m_gpu.holders.first();
    const QString more = m_gpu.holders.size() > 1 ? u" +%1"_s.arg(m_gpu.holders.size() - 1) : u""_s;
    QStringList words{first.isGuess ? first.person + u'?' : first.person};
    words.append(!first.run.isEmpty()         ? first.run
                 : !first.container.isEmpty() ? first.container
                                              : first.program);
    words.removeAll(QString());
    const QString line = words.isEmpty() ? gpuStateTitle(m_gpu.state()) : words.join(u" · ");
    return metrics.elidedText(line, Qt::ElideRight, room - metrics.horizontalAdvance(more)) + more;
}

void GpuTile::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintGround(painter);

    QFont strong = font();
    strong.setWeight(QFont::DemiBold);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() - 1);
    QRect line(space::kSmall, space::kSmall, width() - 2 * space::kSmall, fontMetrics().height());
    const auto write = [&](const QString &words, const QFont &face, const QColor &color,
                           Qt::Alignment side = Qt::AlignLeft) {
        painter.setFont(face);
        painter.setPen(color);
        painter.drawText(line, int(side | Qt::AlignVCenter) | Qt::TextSingleLine, words);
    };
    const QColor tone = theme().color(gpuBadge(m_gpu).tone);
    write(tr("GPU %1").arg(m_gpu.index), strong, isEnabled() ? theme().text : theme().faint);
    write(m_gpu.loadText(), small, theme().muted, Qt::AlignRight);

    QRectF bar(line.left(), line.bottom() + 1 + kTileGap, line.width(), kTileBar);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().border);
    painter.drawRoundedRect(bar, 2, 2);
    bar.setWidth(bar.width() * memoryShare(m_gpu) / 100);
    painter.setBrush(theme().accent);
    painter.drawRoundedRect(bar, 2, 2);

    line.translate(0, line.height() + kTileBar + 2 * kTileGap);
    write(m_gpu.memoryText(), small, theme().muted);
    if (m_detail == Detail::Full) {
        line.translate(0, line.height());
        write(m_gpu.temperatureText(), small, theme().muted);
        Gpu drawOnly = m_gpu;
        drawOnly.powerLimit.reset();
        write(drawOnly.powerText(), small, theme().muted, Qt::AlignRight);
    }
    line.translate(0, line.height());
    if (isChecked()) {
        constexpr int kMark = 13;
        ui::icon(Icon::Done, theme().accentText)
            .paint(&painter, line.right() - kMark + 1, line.top(), kMark, line.height());
        line.adjust(0, 0, -kMark - 2, 0);
    }
    write(holderLine(line.width(), QFontMetrics(small)), small, tone);
}

} // namespace td::ui
