#include "ui/runs/CompareView.h"

#include "core/metrics/Metrics.h"
#include "core/results/Differences.h"
#include "ui/runs/DashboardPane.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Plot.h"

#include <QHeaderView>
#include <QTabWidget>

namespace td::ui {
namespace {

constexpr qsizetype kMostPlots = 40;

QList<Run> runsOf(const QList<RunRef> &chosen, const std::shared_ptr<Machine> &machine = {})
{
    QList<Run> runs;
    for (const RunRef &one : chosen) {
        if (!machine || one.machine == machine)
            runs.append(one.run);
    }
    return runs;
}

/// Publishes what the cache has, and then the servers' news for as long as a run is alive.
Result<> followCurves(const QList<RunRef> &chosen,
                      const std::function<void(const QList<Scalars> &)> &publish,
                      const Context &context)
{
    QList<RunMetrics> metrics;
    QList<Scalars> scalars;
    for (const RunRef &one : chosen)
        scalars.append(metrics.emplaceBack(cachedMetrics(one.run)).scalars);
    if (std::ranges::any_of(scalars, [](const Scalars &one) { return !one.series.isEmpty(); }))
        publish(scalars);
    for (bool isAlive = true, isFirst = true; isAlive; isFirst = false) {
        isAlive = false;
        for (qsizetype index = 0; index < chosen.size(); ++index) {
            const auto &[machine, run] = chosen[index];
            isAlive = isAlive || run.isAlive();
            // A server that is away leaves its last known curves.
            if ((run.isAlive() || !metrics[index].isFinal) &&
                refreshMetrics(machine->host(), run, metrics[index], context).value_or(false)) {
                scalars[index] = metrics[index].scalars;
                publish(scalars);
            }
        }
        if (isFirst)
            publish(scalars); // Only now is it known if there are none.
        if (isAlive)
            TD_CHECK(sleepFor(std::chrono::seconds(5), context.stop));
    }
    return {};
}

} // namespace

CompareView::CompareView(Workspace &workspace, const QList<RunRef> &chosen)
    : m_chosen(chosen),
      m_banner(new Banner(u"compareBanner"_s)),
      m_noCurves(new EmptyState(Icon::Chart, tr("Reading the curves…"), {})),
      m_grid(new QGridLayout)
{
    m_grid->setContentsMargins({});
    m_grid->setSpacing(space::kMedium);
    QVBoxLayout *column = makeColumn({});
    column->addLayout(m_grid);
    column->addStretch();
    m_curves = makeScrollable(column);
    m_curves->hide();

    auto *tabs = new QTabWidget;
    tabs->addTab(wrap(makeColumn({m_banner, m_noCurves, m_curves})), tr("Curves"));
    tabs->addTab(makeDifferences(), tr("Differences"));
    QList<std::shared_ptr<Machine>> machines;
    for (const RunRef &one : chosen) {
        if (!machines.contains(one.machine))
            machines.append(one.machine);
    }
    for (const auto &machine : std::as_const(machines)) {
        auto *pane =
            new DashboardPane(workspace, tr("Comparison"), DashboardKind::TensorBoard,
                              [machine, dashboard = comparisonOf(runsOf(chosen, machine))](
                                  const UrlSink &publish, const Context &context) {
                                  return watchDashboard(*machine, dashboard, publish, context);
                              });
        tabs->addTab(pane,
                     machines.size() == 1
                         ? u"TensorBoard"_s
                         : tr("TensorBoard on %1").arg(machine->name().replace(u'&', u"&&"_s)));
    }
    connect(tabs, &QTabWidget::currentChanged, this, [tabs] {
        if (auto *pane = qobject_cast<DashboardPane *>(tabs->currentWidget()))
            pane->resume();
    });
    if (!std::ranges::all_of(runsOf(chosen), &Run::isOwn)) {
        m_banner->showWarning({ErrorCode::Failed,
                               tr("The files of other people's runs are usually closed to you."),
                               tr("Their curves are in the TensorBoard tab all the same.")});
    }

    QLabel *title = makeLabel(tr("Comparison"), TextRole::Title);
    QLabel *summary = new ElidedLabel(TextRole::Muted);
    summary->setObjectName(u"comparedRuns"_s);
    summary->setText(names().join(u"  ·  "));
    makePageLayout(this, title, summary, {})->addWidget(tabs, 1);
}

bool CompareView::update(const QList<RunRef> &chosen)
{
    const auto identity = [](const RunRef &one) {
        return std::pair(one.machine.get(), one.run.record.id);
    };
    const auto state = [](const RunRef &one) { return one.run.state(); };
    if (!std::ranges::is_permutation(chosen, m_chosen, {}, identity, identity))
        return false;
    if (!std::ranges::equal(chosen, m_chosen, {}, state, state)) {
        for (RunRef &known : m_chosen)
            known = *std::ranges::find(chosen, identity(known), identity);
        if (isVisible())
            readCurves();
    }
    return true;
}

void CompareView::showEvent(QShowEvent * /*event*/)
{
    readCurves();
}

void CompareView::hideEvent(QHideEvent * /*event*/)
{
    m_job.abandon();
}

QStringList CompareView::names() const
{
    const bool spansServers =
        std::ranges::count(m_chosen, m_chosen.value(0).machine, &RunRef::machine) < m_chosen.size();
    QStringList names;
    for (const auto &[machine, run] : m_chosen)
        names.append(spansServers ? tr("%1 on %2").arg(run.record.name, machine->name())
                                  : run.record.name);
    return names;
}

QWidget *CompareView::makeDifferences()
{
    const QList<Difference> differences = differencesOf(runsOf(m_chosen));
    if (differences.isEmpty())
        return new EmptyState(Icon::Done, tr("Nothing differs"),
                              tr("They had the same command, settings, commit and image."));
    m_differences.setHorizontalHeaderLabels(QStringList{QString()} + names());
    for (const auto &[what, values] : differences) {
        QList<QStandardItem *> cells{new QStandardItem(what)};
        cells.first()->setForeground(theme().muted);
        for (const QString &value : values) {
            cells.append(new QStandardItem(value.isEmpty() ? u"–"_s : value.simplified()));
            cells.last()->setToolTip(u"<p>%1</p>"_s.arg(value.toHtmlEscaped()));
        }
        m_differences.appendRow(cells);
    }
    QTreeView *table = makeTable(u"differences"_s, &m_differences);
    table->setAccessibleName(tr("Differences"));
    table->setTextElideMode(Qt::ElideLeft); // Commands and names differ towards their ends.
    table->header()->setMinimumSectionSize(150);
    table->header()->setSectionResizeMode(QHeaderView::Stretch);
    table->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    return table;
}

void CompareView::readCurves()
{
    m_job.follow<QList<Scalars>>(
        [chosen = m_chosen](const Context &context, const auto &publish) {
            return followCurves(chosen, publish, context);
        },
        [this](const QList<Scalars> &scalars) { showCurves(scalars); }, [](const Result<> &) {});
}

void CompareView::showCurves(const QList<Scalars> &scalars)
{
    // Every plot has every run, so that a run has the same colour in all of them.
    QList<Plot::Curve> blank;
    for (const QString &name : names())
        blank.append({name});
    QHash<QString, QList<Plot::Curve>> curves;
    for (qsizetype index = 0; index < scalars.size(); ++index) {
        for (const Scalars::Key &key : scalars[index].ranked()) {
            const QString name = scalars[index].nameOf(key);
            if (!m_plots.contains(name) && m_plots.size() < kMostPlots) {
                const int place = int(m_plots.size());
                Plot *plot = m_plots[name] = new Plot(
                    u"compared%1"_s.arg(place), name,
                    [](double step) { return QString::number(qRound64(step)); }, formatScalar);
                plot->setFixedHeight(250);
                m_grid->addWidget(plot, place / 2, place % 2);
            }
            if (!m_plots.contains(name))
                continue;
            QList<QPointF> &points =
                (curves.contains(name) ? curves[name] : curves[name] = blank)[index].points;
            points.clear();
            for (const Point &point : scalars[index].series.constFind(key)->points)
                points.append({double(point.step), point.value});
        }
    }
    for (const auto &[name, plot] : m_plots.asKeyValueRange())
        plot->setCurves(curves.value(name));
    m_noCurves->setText(tr("No curves yet"),
                        tr("They come from the event files in the runs' outputs."));
    m_noCurves->setVisible(m_plots.isEmpty());
    m_curves->setVisible(!m_plots.isEmpty());
}

} // namespace td::ui
