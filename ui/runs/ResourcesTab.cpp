#include "ui/runs/ResourcesTab.h"

#include "core/base/Units.h"
#include "ui/runs/FindingPanel.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Plot.h"

namespace td::ui {
namespace {

using usage::Reading;
using usage::Usage;

constexpr qsizetype kKeptReadings = 1200; // An hour's.
constexpr double kLongestGap = 30;

Plot *makeResourcePlot(const QString &name, const QString &title,
                       const std::function<QString(double)> &format)
{
    const auto time = [](double at) { return formatDuration(std::chrono::seconds(qint64(at))); };
    return new Plot(name, title, {time, PlotAxis::Unit::Seconds}, {format});
}

QString bytesOnAxis(double bytes)
{
    return formatBytes(qint64(bytes));
}

/// `value` gives an optional number for a reading.
template <typename Value>
Plot::Curve curveOf(const QString &name, const QList<Reading> &readings, Value value)
{
    Plot::Curve curve{name};
    // The supervisor samples a long run less often.
    const double longestGap = std::max(kLongestGap, readings.last().time / 200);
    for (const Reading &reading : readings) {
        if (!curve.points.isEmpty() && reading.time - curve.points.last().x() > longestGap)
            curve.points.append({reading.time, qQNaN()});
        const auto number = value(reading);
        curve.points.append({reading.time, number ? double(*number) : qQNaN()});
    }
    return curve;
}

} // namespace

ResourcesTab::ResourcesTab(const RunRef &subject)
    : RunTab(subject),
      m_banner(new Banner(u"resourcesBanner"_s)),
      m_empty(new EmptyState(Icon::Runs, {}, {})),
      m_advice(makeColumn({})),
      m_gpuLoad(makeResourcePlot(u"gpuLoadPlot"_s, tr("GPU load"),
                                 [](double load) { return tr("%1%").arg(qRound(load)); })),
      m_gpuMemory(makeResourcePlot(u"gpuMemoryPlot"_s, tr("GPU memory"), bytesOnAxis)),
      m_cpu(makeResourcePlot(u"cpuPlot"_s, tr("CPU cores in use"),
                             [](double cores) { return QString::number(cores, 'f', 1); })),
      m_memory(makeResourcePlot(u"memoryPlot"_s, {}, bytesOnAxis)),
      m_shm(makeResourcePlot(u"shmPlot"_s, {}, bytesOnAxis)),
      m_disk(makeResourcePlot(u"diskPlot"_s, tr("Free disk space"), bytesOnAxis))
{
    auto *grid = new QGridLayout;
    grid->setSpacing(space::kSmall);
    for (int at = 0; Plot * plot : {m_gpuLoad, m_gpuMemory, m_cpu, m_memory, m_shm, m_disk}) {
        grid->addWidget(plot, at / 2, at % 2);
        ++at;
    }
    QVBoxLayout *column = makeColumn({});
    column->addLayout(m_advice);
    column->addLayout(grid, 1);
    m_contents = makeScrollable(column);
    QVBoxLayout *layout = makeColumn({m_banner, m_empty, m_contents});
    layout->setStretch(1, 1);
    layout->setStretch(2, 1);
    setLayout(layout);
    m_contents->hide();
}

void ResourcesTab::bringUpToDate()
{
    follow();
    readHistory();
    draw();
}

void ResourcesTab::readHistory()
{
    m_historyJob.start(
        [subject = subject()](const Context &context) {
            return usage::readHistory(subject.machine->host(), subject.run, context);
        },
        [this](const Result<QList<Reading>> &history) {
            if (history)
                m_history = *history;
            else
                m_banner->showError(history.error(), [this] { readHistory(); });
            draw();
        });
}

void ResourcesTab::follow()
{
    if (subject().run.state() != RunState::Running) {
        suspend();
        m_empty->setText(tr("No readings"),
                         tr("They are taken from the moment that the command begins."));
        return;
    }
    if (m_job.isRunning())
        return;
    m_banner->clear();
    m_empty->setText(tr("Taking the first reading…"), {});
    m_job.follow<usage::Update>(
        [subject = subject()](const Context &context, const auto &publish) {
            return usage::followResources(*subject.machine, subject.run, publish, context);
        },
        [this](const usage::Update &update) { take(update); },
        [this](const Result<> &result) {
            if (!result)
                m_banner->showError(result.error(), [this] { follow(); });
        });
}

void ResourcesTab::suspend()
{
    m_job.abandon();
    showAdvice({});
}

void ResourcesTab::take(const usage::Update &update)
{
    // The container may have been started again.
    m_readings.removeIf([&](const Reading &old) { return old.time >= update.reading.time; });
    m_readings.append(update.reading);
    if (m_readings.size() > kKeptReadings)
        m_readings.removeFirst();
    showAdvice(update.advice);
    if (isVisible())
        draw();
}

void ResourcesTab::showAdvice(const QList<diagnosis::Finding> &advice)
{
    for (const diagnosis::Cause cause : m_panels.keys()) {
        if (std::ranges::count(advice, cause, &diagnosis::Finding::cause) == 0)
            m_panels.take(cause)->deleteLater();
    }
    for (const diagnosis::Finding &finding : advice) {
        FindingPanel *&panel = m_panels[finding.cause];
        const bool isNew = !panel;
        if (isNew) {
            panel = new FindingPanel(u"advice"_s);
            m_advice->addWidget(panel);
            connect(panel, &FindingPanel::fixChosen, this, &ResourcesTab::fixChosen);
        }
        if (isNew || !panel->isHidden()) // What the user has dismissed stays away.
            panel->present({finding, finding.toText()});
    }
    emit adviceCounted(int(std::ranges::count(m_panels, false, &QWidget::isHidden)));
}

void ResourcesTab::draw()
{
    QList<Reading> readings = m_history;
    if (!m_readings.isEmpty())
        readings.removeIf(
            [this](const Reading &old) { return old.time >= m_readings.first().time; });
    readings += m_readings;
    m_empty->setVisible(readings.isEmpty());
    m_contents->setHidden(readings.isEmpty());
    if (readings.isEmpty())
        return;
    const Reading &now = readings.last();
    const auto drawFromZero = [](Plot *plot, const QList<Plot::Curve> &curves, double least) {
        plot->setCeiling(std::max(least, rangeOf(curves).bottom()));
        plot->setCurves(curves);
    };

    QList<Plot::Curve> loads;
    QList<Plot::Curve> memories;
    for (const int index : subject().run.gpus()) {
        const auto card = [index](const Reading &reading) {
            const auto found = std::ranges::find(reading.gpus, index, &Gpu::index);
            return found == reading.gpus.end() ? Gpu() : *found;
        };
        const QString name = tr("GPU %1").arg(index);
        loads << curveOf(name, readings, [&](const Reading &at) { return card(at).load; });
        memories << curveOf(name, readings, [&](const Reading &at) { return card(at).memoryUsed; });
    }
    m_gpuLoad->setHidden(loads.isEmpty());
    m_gpuMemory->setHidden(loads.isEmpty());
    drawFromZero(m_gpuLoad, loads, 100);
    drawFromZero(m_gpuMemory, memories, double(now.gpus.value(0).memoryTotal.value_or(0)));
    drawFromZero(m_cpu, {curveOf({}, readings, [](const Reading &at) { return at.cores; })}, 1);

    const auto drawUsage = [&](Plot *plot, std::optional<Usage> Reading::*part,
                               const QString &title) {
        const qint64 size = (now.*part).value_or(Usage()).size;
        plot->setTitle(title.arg(formatBytes(size)));
        const auto used = [part](const Reading &at) {
            return at.*part ? std::optional((at.*part)->used) : std::nullopt;
        };
        drawFromZero(plot, {curveOf({}, readings, used)}, double(size));
    };
    const bool isLimited = member(subject().run.record.spec, "memory").is_string();
    drawUsage(m_memory, &Reading::memory,
              isLimited ? tr("Memory, limit %1") : tr("Memory, of the server's %1"));
    drawUsage(m_shm, &Reading::shm, tr("Shared memory, of %1"));
    const auto freeOn = [&readings](const QString &name, std::optional<Usage> Reading::*part) {
        return curveOf(name, readings, [part](const Reading &at) {
            return at.*part ? std::optional((at.*part)->free()) : std::nullopt;
        });
    };
    QList disks{freeOn(tr("Outputs"), &Reading::outputs)};
    if (keepsContainers(subject().run.record.runtime))
        disks.append(freeOn(tr("Container"), &Reading::overlay));
    drawFromZero(m_disk, disks, 0);
}

} // namespace td::ui
