#include "ui/runs/DashboardPane.h"

#include "core/results/Keep.h"
#include "core/services/Workspace.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/WebPane.h"

#include <QDesktopServices>
#include <QShortcut>

namespace td::ui {

DashboardPane::DashboardPane(Workspace &workspace, QString title, DashboardKind kind, Watch watch)
    : m_workspace(workspace),
      m_title(std::move(title)),
      m_content(kind == DashboardKind::MindInsight ? WebContent::MindInsight
                                                   : WebContent::TensorBoard),
      m_watch(std::move(watch)),
      m_banner(new Banner(u"dashboardBanner"_s)),
      m_placeholder(new EmptyState(Icon::Chart, {}, {})),
      m_address(new ElidedLabel(TextRole::Muted))
{
    m_address->setObjectName(u"dashboardUrl"_s);
    QPushButton *smaller = makeIconButton(u"zoomOut"_s, tr("Zoom out"), Icon::ZoomOut);
    QPushButton *larger = makeIconButton(u"zoomIn"_s, tr("Zoom in"), Icon::ZoomIn);
    QPushButton *reload =
        makeButton(u"reloadDashboard"_s, tr("Reload"), Icon::Reload, ButtonKind::Flat);
    QPushButton *detach =
        makeButton(u"dashboardWindow"_s, tr("Own window"), Icon::Window, ButtonKind::Flat);
    QPushButton *browse =
        makeButton(u"openInBrowser"_s, tr("Open in browser"), Icon::External, ButtonKind::Flat);
    smaller->setShortcut(QKeySequence::ZoomOut);
    larger->setShortcut(QKeySequence::ZoomIn);
    reload->setShortcut(Qt::Key_F5);
    QHBoxLayout *tools =
        makeRow({m_address, smaller, larger, reload, detach, browse}, space::kTiny);
    tools->setStretch(0, 1);
    m_toolbar = wrap(tools);
    QVBoxLayout *layout = makeColumn({m_banner, m_placeholder, m_toolbar}, space::kTiny);
    layout->setStretch(1, 1);
    setLayout(layout);
    m_toolbar->hide();

    connect(smaller, &QPushButton::clicked, this, [this] { m_pane->zoom(-1); });
    connect(larger, &QPushButton::clicked, this, [this] { m_pane->zoom(1); });
    connect(reload, &QPushButton::clicked, this, [this] { m_pane->reload(); });
    connect(detach, &QPushButton::clicked, this, &DashboardPane::openWindow);
    connect(browse, &QPushButton::clicked, this, [this] { QDesktopServices::openUrl(m_url); });
    connect(&m_job, &Job::warned, m_banner, &Banner::showWarning);
    connect(&m_job, &Job::statusChanged, this, [this](const QString &text) {
        if (m_pane) // The last picture is better than none.
            m_address->setText(text);
        else
            showPlaceholder(tr("Opening the dashboard"), text);
    });
}

void DashboardPane::resume()
{
    if (!m_job.isRunning() && !m_needsUser)
        open(nullptr);
}

void DashboardPane::suspend()
{
    if (m_window)
        return;
    m_job.abandon();
    showPlaceholder({}, {});
}

void DashboardPane::open(Prompter *prompter)
{
    m_needsUser = false;
    m_banner->clear();
    showPlaceholder(tr("Opening the dashboard"), tr("Connecting…"));
    m_job.setPrompter(prompter);
    m_job.follow<QUrl>(
        [watch = m_watch](const Context &context, const UrlSink &publish) {
            return watch(publish, context);
        },
        [this](const QUrl &url) { showPage(url); },
        [this](const Result<> &result) {
            m_needsUser = !mayPass(result.error()) && !needsLogin(result.error());
            showPlaceholder(tr("No dashboard"), tr("Training does not depend on it."));
            const auto again = [this] { open(m_workspace.prompter()); };
            if (result.error().reason == Reason::NothingToShow)
                m_banner->showNotice(result.error().message, tr("Start it anyway"), again);
            else
                m_banner->showError(result.error(), again);
        });
}

WebPane *DashboardPane::makePane()
{
    auto *pane = new WebPane(m_url, m_content);
    pane->setDownloadFolder(downloadsFolder(m_workspace.settings().preferences));
    connect(pane, &WebPane::browserRequested, this, [this] { QDesktopServices::openUrl(m_url); });
    connect(pane, &WebPane::failed, m_banner, &Banner::showWarning);
    connect(pane, &WebPane::downloaded, this, [this](const QString &path) {
        m_banner->showSuccess(tr("Downloaded %1.").arg(shortPath(path)));
    });
    return pane;
}

void DashboardPane::showPage(const QUrl &url)
{
    m_address->setText(url.toString());
    if (std::exchange(m_url, url) == url && m_pane) {
        m_pane->reload();
        if (m_window)
            m_window->reload();
        return;
    }
    delete m_pane;
    delete m_window;
    m_placeholder->hide();
    m_pane = makePane();
    static_cast<QBoxLayout *>(layout())->insertWidget(2, m_pane, 1);
    m_toolbar->show();
}

void DashboardPane::openWindow()
{
    if (!m_window) {
        WebPane *pane = m_window = makePane();
        pane->setObjectName(u"detachedDashboard"_s);
        pane->setParent(this, Qt::Window);
        pane->setAttribute(Qt::WA_DeleteOnClose);
        pane->setWindowTitle(m_title);
        pane->resize(window()->size());
        const auto bind = [pane](const QKeySequence &keys, const std::function<void()> &act) {
            connect(new QShortcut(keys, pane), &QShortcut::activated, pane, act);
        };
        bind(QKeySequence::ZoomIn, [pane] { pane->zoom(1); });
        bind(QKeySequence::ZoomOut, [pane] { pane->zoom(-1); });
        bind(Qt::Key_F5, [pane] { pane->reload(); });
        bind(QKeySequence::Close, [pane] { pane->close(); });
    }
    m_window->show();
    m_window->raise();
}

void DashboardPane::showPlaceholder(const QString &title, const QString &text)
{
    delete std::exchange(m_pane, nullptr);
    delete m_window; // Its port is given up, and could become another dashboard's.
    m_toolbar->hide();
    m_placeholder->setText(title, text);
    m_placeholder->show();
}

} // namespace td::ui
