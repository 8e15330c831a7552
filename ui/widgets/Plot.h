#pragma once

#include "ui/widgets/PlotAxis.h"

#include <QWidget>

#include <optional>

namespace td::ui {

/// Curves over a common x axis, with a title and a legend. Pointing at it shows the values there,
/// dragging zooms in, and a double click shows all again.
class Plot : public QWidget
{
    Q_OBJECT
    Q_PROPERTY(QString text READ text)

public:
    struct Curve
    {
        QString name = {};
        QList<QPointF> points = {}; ///< By x. A y that is not finite leaves a gap.
        QStringList labels = {};    ///< With one for each point, they are drawn as dots.
    };

    Plot(const QString &name, QString title, PlotAxis x, PlotAxis y);

    void setTitle(const QString &title);
    void setCurves(const QList<Curve> &curves);
    /// This ends any zoom.
    void setAxes(PlotAxis x, PlotAxis y);
    /// From 0 to below 1: the weight of the past in a moving average. The legend keeps the true
    /// values.
    void setSmoothing(double weight);
    /// The y axis then goes from zero to this, whatever the curves do.
    void setCeiling(double ceiling);

    /// The title and the legend.
    [[nodiscard]] QString text() const;
    /// Where a point of the curves' units was last painted.
    [[nodiscard]] QPointF placeOf(QPointF point) const;
    [[nodiscard]] QSize minimumSizeHint() const override { return {220, 150}; }

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    void arrange();
    void showAll();
    void savePicture();
    [[nodiscard]] double positionAt(double x) const;
    /// The index of the point that is pointed at, or else of the last.
    [[nodiscard]] qsizetype chosenPoint(const Curve &curve) const;
    [[nodiscard]] QString legendOf(const Curve &curve) const;
    /// Gives the height that it has taken.
    int paintHeading(QPainter &painter, const QRect &area) const;
    void paintAxes(QPainter &painter, const QRect &area);
    void paintCurves(QPainter &painter) const;

    QString m_title;
    PlotAxis m_x;
    PlotAxis m_y;
    QList<Curve> m_curves;
    // These two and the range are in positions along the axes.
    QList<Curve> m_placed;
    QList<Curve> m_smoothed;
    QRectF m_range;
    double m_smoothing = 0;
    std::optional<double> m_ceiling;
    std::optional<std::pair<double, double>> m_zoom;
    std::optional<QPointF> m_pointer;
    std::optional<double> m_dragStart;
    QRectF m_canvas;
};

/// Draws a curve whose `range` fills `canvas`, with y upwards.
void paintCurve(QPainter &painter, const QList<QPointF> &points, const QRectF &range,
                const QRectF &canvas);
/// The smallest range that holds the finite points. It is never empty.
QRectF rangeOf(const QList<Plot::Curve> &curves);

} // namespace td::ui
