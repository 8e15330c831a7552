#include "ui/runs/SharedTabs.h"

#include "core/results/DownloadOutputs.h"
#include "core/results/Keep.h"
#include "ui/results/CurvesPanel.h"
#include "ui/runs/OutputsTable.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Parts.h"

#include <QDir>

namespace td::ui {

SharedTab::SharedTab(std::shared_ptr<SharedResults> results)
    : m_results(std::move(results)), m_banner(new Banner(u"sharedBanner"_s))
{
    m_poll.setSingleShot(true);
    m_poll.setInterval(std::chrono::seconds(5));
    connect(&m_poll, &QTimer::timeout, this, [this] {
        if (isVisible())
            refresh();
    });
}

void SharedTab::showEvent(QShowEvent * /*event*/)
{
    refresh();
}

void SharedTab::settle(const Result<> &outcome)
{
    if (outcome)
        m_banner->clear();
    else
        m_banner->showError(outcome.error());
    m_poll.start();
}

SharedCurvesTab::SharedCurvesTab(std::shared_ptr<SharedResults> results)
    : SharedTab(std::move(results)), m_curves(new CurvesPanel(u"sharedCurve"_s))
{
    setLayout(makeColumn({banner(), m_curves}));
}

void SharedCurvesTab::refresh()
{
    job().start(
        [source = results(), known = m_metrics](const Context &context) -> Result<RunMetrics> {
            RunMetrics metrics = known;
            TD_CHECK(source->refreshCurves(metrics, context));
            return metrics;
        },
        [this](const Result<RunMetrics> &metrics) {
            m_metrics = metrics.value_or(m_metrics);
            m_curves->present({{{}, curvesOf(m_metrics.scalars)}},
                              {ErrorCode::NotFound, tr("No curves yet"),
                               tr("They show up once the run writes a file with metrics.")});
            settle(metrics ? Result<>() : metrics.error());
        });
}

SharedFilesTab::SharedFilesTab(Workspace &workspace, std::shared_ptr<SharedResults> results,
                               const QString &runId)
    : SharedTab(std::move(results)),
      m_workspace(workspace),
      m_home(QDir(downloadsFolder(workspace.settings().preferences)).filePath(runId)),
      m_downloadBanner(new Banner(u"downloadBanner"_s)),
      m_table(new OutputsTable)
{
    QLabel *home = new ElidedLabel(TextRole::Muted, Qt::ElideMiddle);
    home->setText(tr("Downloads go to %1").arg(shortPath(m_home)));
    QPushButton *selected = makeButton(u"downloadSelected"_s, tr("Download selected"));
    QPushButton *all =
        makeButton(u"downloadAll"_s, tr("Download all"), Icon::Download, ButtonKind::Primary);
    QVBoxLayout *layout = makeColumn(
        {banner(), m_downloadBanner, wrap(makeRow({home, nullptr, selected, all})), m_table});
    layout->setStretch(3, 1);
    setLayout(layout);
    selected->setEnabled(false);
    connect(m_table, &OutputsTable::selectionChanged, this,
            [this, selected] { selected->setEnabled(m_table->selectedCount() > 0); });
    connect(selected, &QPushButton::clicked, this, [this] { download(m_table->selectedPaths()); });
    connect(all, &QPushButton::clicked, this, [this] { download({}); });
}

void SharedFilesTab::refresh()
{
    job().start(
        [source = results(), home = m_home](const Context &context) -> Result<OutputRows> {
            TD_TRY(listing, listOutputs(*source, home, context));
            return OutputRows::of(listing);
        },
        [this](const Result<OutputRows> &rows) {
            if (rows)
                m_table->setRows(*rows, results());
            settle(rows ? Result<>() : rows.error());
        });
}

void SharedFilesTab::download(const QSet<QByteArray> &selection)
{
    m_downloadBanner->clear();
    m_workspace.activities().start(
        {tr("Download shared files")},
        [source = results(), request = DownloadRequest{m_home, selection}](const Context &context) {
            return downloadOutputs(*source, request, context);
        },
        this,
        [this, selection](const Result<SyncReport> &report) {
            if (const auto problem = report ? report->problem() : report.error())
                m_downloadBanner->showError(*problem, [this, selection] { download(selection); });
            else
                m_downloadBanner->showSuccess(report->summary(shortPath(m_home)));
            refresh();
        });
}

} // namespace td::ui
