#include "ui/results/CurvesPanel.h"

#include "core/base/Units.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/Plot.h"

#include <QCheckBox>
#include <QSlider>

namespace td::ui {
namespace {

constexpr qsizetype kMostPlots = 24;

/// Empty if it is to go by time, and has no times.
QList<QPointF> pointsOf(const Series &series, bool byTime)
{
    QList<QPointF> points;
    const double start = series.points.first().time;
    for (const Point &point :
         byTime &&series.points.last().time <= 0 ? QList<Point>() : series.points)
        points.append({byTime ? point.time - start : double(point.step), point.value});
    return points;
}

} // namespace

CurvesPanel::CurvesPanel(QString name)
    : m_name(std::move(name)),
      m_filter(makeLineEdit(u"findCurve"_s, tr("Find a metric"))),
      m_smoothing(new QSlider(Qt::Horizontal)),
      m_log(new QCheckBox(tr("Log scale"))),
      m_axis(makeComboBox(u"curveAxis"_s, {tr("By step"), tr("By time")})),
      m_note(new ElidedLabel(TextRole::Muted)),
      m_empty(new EmptyState(Icon::Chart, tr("Reading the curves…"), {})),
      m_grid(new QGridLayout)
{
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_filter->setClearButtonEnabled(true);
    m_filter->setMaximumWidth(240);
    m_smoothing->setObjectName(u"smoothing"_s);
    m_smoothing->setAccessibleName(tr("Smoothing"));
    m_smoothing->setRange(0, 99);
    m_smoothing->setFixedWidth(110);
    m_log->setObjectName(u"logScale"_s);
    m_axis->setAccessibleName(tr("The horizontal axis"));
    m_empty->setObjectName(u"noCurves"_s);
    m_grid->setContentsMargins({});
    m_grid->setSpacing(space::kMedium);
    m_grid->setColumnStretch(0, 1);
    m_grid->setColumnStretch(1, 1);
    QVBoxLayout *plots = makeColumn({nullptr});
    plots->insertLayout(0, m_grid, 1000); // A few plots grow into the room that there is.
    QWidget *tools = wrap(makeRow({m_filter, nullptr, makeLabel(tr("Smoothing"), TextRole::Muted),
                                   m_smoothing, m_log, m_axis},
                                  space::kMedium));
    m_contents = wrap(makeColumn({tools, makeScrollable(plots), m_note}));
    setLayout(makeColumn({m_empty, m_contents}));
    m_contents->hide();

    const auto changeAxes = [this] {
        for (Plot *plot : std::as_const(m_plots))
            applyAxes(*plot);
        draw();
    };
    connect(m_filter, &QLineEdit::textChanged, this, changeAxes);
    connect(m_smoothing, &QSlider::valueChanged, this, &CurvesPanel::draw);
    connect(m_log, &QCheckBox::toggled, this, changeAxes);
    connect(m_axis, &QComboBox::currentIndexChanged, this, changeAxes);
}

void CurvesPanel::present(const QList<OfRun> &runs, const Error &absence)
{
    m_runs = runs;
    const bool hasCurves =
        std::ranges::any_of(runs, [](const OfRun &run) { return !run.curves.isEmpty(); });
    m_empty->setText(absence.message, absence.remedy);
    m_empty->setVisible(!hasCurves);
    m_contents->setVisible(hasCurves);
    draw();
}

QStringList CurvesPanel::shownMetrics() const
{
    QStringList names;
    for (const OfRun &run : m_runs) {
        for (const Curve &curve : run.curves)
            names.insert(curve.name == m_leading ? 0 : names.size(), curve.name);
    }
    names.removeDuplicates();
    return names.filter(m_filter->text().trimmed(), Qt::CaseInsensitive);
}

void CurvesPanel::applyAxes(Plot &plot) const
{
    const PlotAxis steps{[](double step) { return QString::number(qRound64(step)); },
                         PlotAxis::Unit::Whole};
    const PlotAxis time{
        [](double at) { return formatDuration(std::chrono::seconds(qRound64(at))); },
        PlotAxis::Unit::Seconds};
    plot.setAxes(m_axis->currentIndex() == 0 ? steps : time,
                 {formatScalar, PlotAxis::Unit::Any, m_log->isChecked()});
}

void CurvesPanel::draw()
{
    const QStringList names = shownMetrics();
    while (m_plots.size() < std::min(names.size(), kMostPlots)) {
        const int place = int(m_plots.size());
        m_plots.append(new Plot(m_name + QString::number(place), {}, {}, {}));
        applyAxes(*m_plots.last());
        m_grid->addWidget(m_plots.last(), place / 2, place % 2);
    }
    bool lacksTimes = false;
    for (qsizetype place = 0; place < m_plots.size(); ++place) {
        // Every plot has every run, so that a run has the same colour in all of them.
        QList<Plot::Curve> lines;
        for (const OfRun &run : place < names.size() ? m_runs : QList<OfRun>()) {
            const auto curve = std::ranges::find(run.curves, names[place], &Curve::name);
            lines.append({run.name, curve == run.curves.end()
                                        ? QList<QPointF>()
                                        : pointsOf(curve->series, m_axis->currentIndex() == 1)});
            lacksTimes = lacksTimes || (curve != run.curves.end() && lines.last().points.isEmpty());
        }
        Plot *plot = m_plots[place];
        plot->setVisible(place < names.size());
        const int height = 240 + 10 * int(m_runs.size());
        plot->setMinimumHeight(height);
        plot->setMaximumHeight(height * 5 / 3);
        plot->setTitle(names.value(place));
        plot->setCurves(lines);
        plot->setSmoothing(m_smoothing->value() / 100.0);
    }
    m_note->setText(lacksTimes ? tr("Some files have no times, so their curves show only by step.")
                    : names.size() > kMostPlots
                        ? tr("These are %1 of %2 metrics. Find the others by name.")
                              .arg(kMostPlots)
                              .arg(names.size())
                        : tr("Drag in a plot to zoom in, double-click to zoom out, and right-click "
                             "to save it."));
}

} // namespace td::ui
