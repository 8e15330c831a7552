#include "ui/widgets/Plot.h"

#include "core/base/Text.h"
#include "ui/widgets/Dialogs.h"

#include <QAction>
#include <QDir>
#include <QMouseEvent>
#include <QPainter>

namespace td::ui {
namespace {

/// Each theme has shades that stand out from its ground. The hues stay apart with the common kinds
/// of colour blindness, and from the ninth curve on they come again with dashes.
QPen curvePen(qsizetype index)
{
    constexpr std::array kOnLight{0x3d5fe0U, 0xd98200U, 0x008a63U, 0xc42b3aU,
                                  0xa551b5U, 0x1e9bd1U, 0x40434dU, 0x8a7a00U};
    constexpr std::array kOnDark{0x7b96ffU, 0xf5ab2eU, 0x2fc79aU, 0xff6b6bU,
                                 0xd79be8U, 0x7fdcf5U, 0xd5d8e2U, 0xd6d04aU};
    const auto &colors = theme().scheme == Scheme::Dark ? kOnDark : kOnLight;
    return {QColor(colors.at(size_t(index) % colors.size())), 1.6,
            size_t(index) < colors.size() ? Qt::SolidLine : Qt::DashLine, Qt::RoundCap};
}

QPointF onCanvas(QPointF point, const QRectF &range, const QRectF &canvas)
{
    const double up = std::clamp((point.y() - range.top()) / range.height(), -1e3, 1e3);
    return {canvas.left() + (point.x() - range.left()) / range.width() * canvas.width(),
            canvas.bottom() - up * canvas.height()};
}

/// Those in that span of x, and for a line the points at which it enters and leaves the span.
QList<QPointF> pointsBetween(const Plot::Curve &curve, double left, double right)
{
    QList<QPointF> points;
    for (qsizetype index = 0; index < curve.points.size(); ++index) {
        const QPointF point = curve.points[index];
        if (point.x() >= left && point.x() <= right)
            points.append(point);
        if (index == 0 || !curve.labels.isEmpty())
            continue;
        const QPointF before = curve.points[index - 1];
        for (const double edge : {left, right}) {
            if (before.x() < edge && edge < point.x())
                points.append(before +
                              (point - before) * (edge - before.x()) / (point.x() - before.x()));
        }
    }
    return points;
}

/// A moving average that does not lean towards zero at its start.
QList<QPointF> smoothed(QList<QPointF> points, double weight)
{
    double sum = 0;
    double total = 0;
    for (QPointF &point : points) {
        if (!qIsFinite(point.y()))
            continue;
        sum = sum * weight + point.y();
        total = total * weight + 1;
        point.setY(sum / total);
    }
    return points;
}

} // namespace

QRectF rangeOf(const QList<Plot::Curve> &curves)
{
    QPolygonF finite;
    for (const Plot::Curve &curve : curves) {
        std::ranges::copy_if(curve.points, std::back_inserter(finite),
                             [](const QPointF &point) { return qIsFinite(point.y()); });
    }
    QRectF range = finite.boundingRect();
    if (range.width() <= 0)
        range.setWidth(1);
    if (range.height() <= 0) {
        const double margin = std::max(std::abs(range.top()) / 10, 1e-9);
        range.adjust(0, -margin, 0, margin);
    }
    return range;
}

void paintCurve(QPainter &painter, const QList<QPointF> &points, const QRectF &range,
                const QRectF &canvas)
{
    // Line by line, since stroking one long jagged path takes Qt far longer.
    QPen pen = painter.pen();
    std::optional<QPointF> previous;
    for (const QPointF &point : points) {
        const auto at =
            qIsFinite(point.y()) ? std::optional(onCanvas(point, range, canvas)) : std::nullopt;
        if (at && !previous) {
            const double radius = points.size() == 1 ? 2 : 0.2;
            painter.drawEllipse(*at, radius, radius);
        } else if (at && previous && at->x() >= canvas.left() && previous->x() <= canvas.right()) {
            painter.drawLine(*previous, *at);
            if (pen.style() != Qt::SolidLine) { // The dashes go on where the last line has ended.
                pen.setDashOffset(pen.dashOffset() +
                                  QLineF(*previous, *at).length() / pen.widthF());
                painter.setPen(pen);
            }
        }
        previous = at;
    }
}

Plot::Plot(const QString &name, QString title, PlotAxis x, PlotAxis y)
    : m_title(std::move(title)), m_x(std::move(x)), m_y(std::move(y))
{
    setObjectName(name);
    setAccessibleName(m_title);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Zoom out"), this, &Plot::showAll);
    addAction(tr("Save as a picture…"), this, &Plot::savePicture)
        ->setObjectName(name + u"Picture"_s);
}

void Plot::setTitle(const QString &title)
{
    m_title = title;
    setAccessibleName(title);
    update();
}

void Plot::setCurves(const QList<Curve> &curves)
{
    m_curves = curves;
    setAccessibleDescription(text());
    arrange();
}

void Plot::setAxes(PlotAxis x, PlotAxis y)
{
    m_x = std::move(x);
    m_y = std::move(y);
    showAll();
}

void Plot::setSmoothing(double weight)
{
    if (std::exchange(m_smoothing, weight) != weight)
        arrange();
}

void Plot::setCeiling(double ceiling)
{
    m_ceiling = std::max(ceiling, 1.0);
}

void Plot::showAll()
{
    m_zoom.reset();
    arrange();
}

void Plot::arrange()
{
    m_placed = m_curves;
    m_smoothed = m_smoothing > 0 ? m_curves : QList<Curve>();
    for (Curve &curve : m_smoothed)
        curve.points = smoothed(curve.points, m_smoothing);
    for (QList<Curve> *curves : {&m_placed, &m_smoothed}) {
        for (Curve &curve : *curves) {
            for (QPointF &point : curve.points)
                point = {m_x.position(point.x()), m_y.position(point.y())};
        }
    }
    QList<Curve> inSight = m_smoothed.isEmpty() ? m_placed : m_smoothed;
    for (Curve &curve : inSight) {
        if (m_zoom)
            curve.points = pointsBetween(curve, m_zoom->first, m_zoom->second);
    }
    m_range = rangeOf(inSight);
    const double beside = m_curves.value(0).labels.isEmpty() ? 0 : m_range.width() / 15;
    m_range.adjust(-beside, -m_range.height() / 20, beside, m_range.height() / 20);
    if (m_zoom)
        m_range = {m_zoom->first, m_range.top(), m_zoom->second - m_zoom->first, m_range.height()};
    if (m_ceiling)
        m_range = {m_range.left(), 0, m_range.width(), *m_ceiling};
    update();
}

QPointF Plot::placeOf(QPointF point) const
{
    return onCanvas({m_x.position(point.x()), m_y.position(point.y())}, m_range, m_canvas);
}

double Plot::positionAt(double x) const
{
    return m_range.left() +
           std::clamp((x - m_canvas.left()) / m_canvas.width(), 0.0, 1.0) * m_range.width();
}

qsizetype Plot::chosenPoint(const Curve &curve) const
{
    if (!m_pointer)
        return curve.points.size() - 1;
    const auto distance = [&, pointer = *m_pointer](QPointF point) {
        const QPointF away = placeOf(point) - pointer;
        return curve.labels.isEmpty() ? std::abs(away.x()) : away.manhattanLength();
    };
    return std::ranges::min_element(curve.points, {}, distance) - curve.points.begin();
}

QString Plot::legendOf(const Curve &curve) const
{
    if (curve.points.isEmpty() || (!curve.labels.isEmpty() && !m_pointer))
        return curve.name;
    const qsizetype index = chosenPoint(curve);
    const double value = curve.points[index].y();
    return (curve.labels.value(index, curve.name) + u"  "_s +
            (qIsFinite(value) ? m_y.format(value) : u"–"_s))
        .trimmed();
}

QString Plot::text() const
{
    QStringList parts{m_title};
    for (const Curve &curve : m_curves)
        parts.append(legendOf(curve));
    return parts.join(u'\n');
}

int Plot::paintHeading(QPainter &painter, const QRect &area) const
{
    constexpr int kSample = 16;
    QFont strong = font();
    strong.setWeight(QFont::DemiBold);
    const int line = fontMetrics().height() + 2;
    const QString title = QFontMetrics(strong).elidedText(m_title, Qt::ElideMiddle, area.width());
    painter.setFont(strong);
    painter.setPen(theme().text);
    painter.drawText(area, Qt::AlignTop | Qt::TextSingleLine, title);

    painter.setFont(font());
    QPoint at(area.left() + QFontMetrics(strong).horizontalAdvance(title) + space::kLarge,
              area.top());
    for (qsizetype index = 0; index < m_curves.size(); ++index) {
        const Curve &curve = m_curves[index];
        const QString legend =
            fontMetrics().elidedText(legendOf(curve), Qt::ElideMiddle, area.width() - kSample);
        // The room does not depend on the value, so that the plot holds still under the pointer.
        const int width = std::min(
            kSample + fontMetrics().horizontalAdvance(curve.name + u"  0.000000"_s), area.width());
        if (at.x() + width > area.right())
            at = {area.left(), at.y() + line};
        QPen pen = curvePen(index);
        pen.setWidthF(2.2);
        pen.setCapStyle(Qt::FlatCap);
        painter.setPen(pen);
        if (!legend.isEmpty())
            painter.drawLine(at + QPoint(0, line / 2 - 1), at + QPoint(kSample - 4, line / 2 - 1));
        painter.setPen(theme().muted);
        painter.drawText(
            QRect(at + QPoint(kSample, 0), QSize(area.right() - at.x() - kSample, line)),
            Qt::AlignTop | Qt::TextSingleLine, legend);
        at.rx() += width + space::kMedium;
    }
    return at.y() + line - area.top();
}

void Plot::paintAxes(QPainter &painter, const QRect &area)
{
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() - 1.5);
    painter.setFont(small);
    const QFontMetrics metrics = painter.fontMetrics();
    const int line = metrics.height();
    const QList<double> levels =
        m_y.ticks(m_range.top(), m_range.bottom(), area.height() / (2 * line));
    int labelWidth = metrics.horizontalAdvance(u"0.000"_s);
    for (const double level : levels)
        labelWidth = std::max(labelWidth, metrics.horizontalAdvance(m_y.label(level)));
    m_canvas = QRectF(QPointF(area.left() + labelWidth + 6, area.top()),
                      QPointF(area.right(), area.bottom() - line - 2));
    for (const double level : levels) {
        const double y = std::floor(onCanvas({0, level}, m_range, m_canvas).y()) + 0.5;
        painter.setPen(theme().border);
        painter.drawLine(QPointF(m_canvas.left(), y), QPointF(m_canvas.right(), y));
        painter.setPen(theme().muted);
        painter.drawText(QRectF(0, y - line / 2.0, m_canvas.left() - 6, line), Qt::AlignRight,
                         m_y.label(level));
    }
    const auto labelAt = [&](double position) {
        const double x = onCanvas({position, 0}, m_range, m_canvas).x();
        const QString label = metrics.elidedText(m_x.label(position), Qt::ElideMiddle, 90);
        const double room = metrics.horizontalAdvance(label) + 8;
        const QRectF place(std::min(x - room / 2, width() - room - 2), m_canvas.bottom() + 3, room,
                           line);
        painter.fillRect(place, theme().surface);
        painter.drawText(place, Qt::AlignHCenter, label);
        return x;
    };
    for (const double tick :
         m_x.ticks(m_range.left(), m_range.right(), int(m_canvas.width()) / 70)) {
        painter.setPen(theme().muted);
        const double x = labelAt(tick);
        painter.drawLine(QPointF(x, m_canvas.bottom()), QPointF(x, m_canvas.bottom() + 2));
    }
    const auto longest = std::ranges::max_element(
        m_curves, {}, [](const Curve &curve) { return curve.points.size(); });
    if (m_pointer && !longest->points.isEmpty()) {
        painter.setPen(theme().text);
        const double x = labelAt(m_x.position(longest->points[chosenPoint(*longest)].x()));
        painter.setPen(theme().faint);
        painter.drawLine(QPointF(x, m_canvas.top()), QPointF(x, m_canvas.bottom()));
    }
}

void Plot::paintCurves(QPainter &painter) const
{
    painter.setClipRect(m_canvas.adjusted(-3, -3, 3, 3));
    // The first curve is the one that matters most, so it lies on top.
    for (qsizetype index = m_placed.size() - 1; index >= 0; --index) {
        const Curve &curve = m_placed[index];
        painter.setPen(curvePen(index));
        painter.setBrush(curvePen(index).color());
        if (!curve.labels.isEmpty()) {
            for (const QPointF &point : curve.points) {
                if (qIsFinite(point.y()))
                    painter.drawEllipse(onCanvas(point, m_range, m_canvas), 3, 3);
            }
            continue;
        }
        painter.setOpacity(m_smoothed.isEmpty() ? 1 : 0.2);
        paintCurve(painter, curve.points, m_range, m_canvas);
        painter.setOpacity(1);
        paintCurve(painter, m_smoothed.value(index).points, m_range, m_canvas);
    }
    if (m_dragStart && m_pointer) {
        painter.setOpacity(0.15);
        painter.fillRect(QRectF(QPointF(*m_dragStart, m_canvas.top()),
                                QPointF(m_pointer->x(), m_canvas.bottom()))
                             .normalized(),
                         theme().accent);
    }
}

void Plot::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().border);
    painter.setBrush(theme().surface);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
    QRect area = rect().adjusted(space::kMedium, space::kSmall, -space::kMedium, -6);
    area.setTop(
        std::min(area.top() + paintHeading(painter, area) + space::kMedium, area.bottom() - 60));
    if (m_curves.isEmpty())
        return;
    paintAxes(painter, area);
    paintCurves(painter);
}

void Plot::savePicture()
{
    constexpr int kScale = 2;
    m_pointer.reset();
    QImage picture(size() * kScale, QImage::Format_ARGB32_Premultiplied);
    picture.setDevicePixelRatio(kScale);
    picture.fill(theme().surface);
    render(&picture, {}, {}, QWidget::DrawChildren);
    choosePath(this, PathKind::NewFile, tr("Save the plot"),
               QDir::home().filePath(slug(m_title, u"plot"_s) + u".png"_s),
               [this, picture](const QString &path) {
                   if (!picture.save(path, QFileInfo(path).suffix().isEmpty() ? "PNG" : nullptr)) {
                       connect(
                           ask(this, {u"pictureDialog"_s, tr("Cannot write %1.").arg(path),
                                      tr("Choose another folder, and a name that ends in .png."),
                                      tr("Try again")}),
                           &QDialog::accepted, this, &Plot::savePicture);
                   }
               });
}

void Plot::mousePressEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton && m_canvas.contains(event->position()))
        m_dragStart = event->position().x();
}

void Plot::mouseMoveEvent(QMouseEvent *event)
{
    m_pointer = m_dragStart || m_canvas.contains(event->position())
                    ? std::optional(event->position())
                    : std::nullopt;
    update();
}

void Plot::mouseReleaseEvent(QMouseEvent *event)
{
    constexpr double kLeastDrag = 8;
    const double end = event->position().x();
    const double start = std::exchange(m_dragStart, std::nullopt).value_or(end);
    if (std::abs(end - start) >= kLeastDrag && positionAt(start) != positionAt(end))
        m_zoom = std::pair(positionAt(std::min(start, end)), positionAt(std::max(start, end)));
    arrange();
}

void Plot::mouseDoubleClickEvent(QMouseEvent * /*event*/)
{
    showAll();
}

void Plot::leaveEvent(QEvent * /*event*/)
{
    m_pointer.reset();
    update();
}

} // namespace td::ui
