#include "ui/widgets/WebPane.h"

#include "ui/widgets/EmptyState.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/WebEngine.h"

#include <QDir>
#include <QWebEngineDownloadRequest>
#include <QWebEngineProfile>
#include <QWebEngineScriptCollection>
#include <QWebEngineUrlRequestInterceptor>
#include <QWebEngineView>

namespace td::ui {
namespace {

using namespace std::chrono_literals;

/// Keeps the page from other ports of this computer, and from the rest of the network.
class SameOrigin final : public QWebEngineUrlRequestInterceptor
{
public:
    SameOrigin(QUrl origin, QObject *parent)
        : QWebEngineUrlRequestInterceptor(parent), m_origin(std::move(origin))
    {}

    void interceptRequest(QWebEngineUrlRequestInfo &request) override
    {
        const QUrl url = request.requestUrl();
        const bool isInline = url.scheme() == u"data" || url.scheme() == u"blob";
        request.block(!isInline && url.authority() != m_origin.authority());
    }

private:
    QUrl m_origin;
};

class DashboardPage final : public QWebEnginePage
{
public:
    DashboardPage(QWebEngineProfile *profile, QUrl origin, QObject *parent)
        : QWebEnginePage(profile, parent), m_origin(std::move(origin))
    {}

protected:
    bool acceptNavigationRequest(const QUrl &url, NavigationType, bool isMainFrame) override
    {
        return !isMainFrame || url.authority() == m_origin.authority();
    }

    void javaScriptConsoleMessage(JavaScriptConsoleMessageLevel, const QString &, int,
                                  const QString &) override
    {}

private:
    QUrl m_origin;
};

QLabel *makeSandboxNote()
{
    auto *note = new ElidedLabel(TextRole::Muted);
    note->setObjectName(u"sandboxNote"_s);
    note->setText(
        webSandbox() == Sandbox::OffForRoot
            ? WebPane::tr(
                  "This page runs without Chromium's sandbox, because Traindock runs as root.")
            : WebPane::tr("This page runs without Chromium's sandbox, because a QTWEBENGINE "
                          "variable of yours turns it off."));
    return note;
}

} // namespace

WebPane::WebPane(const QUrl &url, WebContent content)
    : m_url(url), m_content(content), m_scheme(theme().scheme)
{
    if (webSandbox() == Sandbox::Denied) {
        offerBrowser();
        return;
    }
    m_profile = makeWebProfile(this);
    m_view = new QWebEngineView;
    m_profile->setUrlRequestInterceptor(new SameOrigin(url, m_profile));
    m_view->setPage(new DashboardPage(m_profile, url, m_view));
    m_view->setObjectName(u"webView"_s);
    m_view->setContextMenuPolicy(Qt::NoContextMenu);
    QVBoxLayout *column = makeColumn({m_view}, space::kTiny);
    column->setStretch(0, 1);
    if (webSandbox() != Sandbox::On)
        column->addWidget(makeSandboxNote());
    setLayout(column);
    setFocusProxy(m_view);
    connect(m_profile, &QWebEngineProfile::downloadRequested, this, &WebPane::download);
    // The engine takes no new load from within this signal.
    connect(m_view, &QWebEngineView::renderProcessTerminated, this, &WebPane::recover,
            Qt::QueuedConnection);

    load();
    if (content != WebContent::TensorBoard && content != WebContent::TensorBoardOfRuns)
        return;
    // TensorBoard fetches new points only when told to, or at most every 30 s.
    connect(&m_refresh, &QTimer::timeout, this, [this] {
        if (isVisible())
            m_view->page()->runJavaScript(u"document.querySelector('.reload-button')?.click()"_s);
    });
    m_refresh.start(5s);
}

void WebPane::offerBrowser()
{
    QPushButton *browse =
        makeButton(u"browseInstead"_s, tr("Open in browser"), Icon::External, ButtonKind::Primary);
    connect(browse, &QPushButton::clicked, this, &WebPane::browserRequested);
    auto *notice = new EmptyState(
        Icon::Window, tr("This page needs your browser"),
        tr("This system denies Traindock the user namespaces for Chromium's sandbox, and Traindock "
           "does not show a server's page without it. “Installing” in the manual says how to allow "
           "them."),
        {browse});
    notice->setObjectName(u"sandboxDenied"_s);
    setLayout(makeColumn({notice}));
}

void WebPane::zoom(int steps)
{
    if (m_view)
        m_view->setZoomFactor(std::clamp(m_view->zoomFactor() + 0.1 * steps, 0.3, 3.0));
}

void WebPane::download(QWebEngineDownloadRequest *request)
{
    if (m_downloads.isEmpty())
        return;
    const QFileInfo wanted(QFileInfo(request->downloadFileName()).fileName());
    QString name = wanted.fileName();
    for (int copy = 2; QDir(m_downloads).exists(name); ++copy)
        name = u"%1-%2.%3"_s.arg(wanted.completeBaseName(), QString::number(copy), wanted.suffix());
    QDir().mkpath(m_downloads);
    request->setDownloadDirectory(m_downloads);
    request->setDownloadFileName(name);
    connect(request, &QWebEngineDownloadRequest::isFinishedChanged, this, [this, request, name] {
        if (request->state() == QWebEngineDownloadRequest::DownloadCompleted) {
            emit downloaded(QDir(request->downloadDirectory()).filePath(name));
        } else {
            emit failed({ErrorCode::Failed, tr("%1 was not downloaded.").arg(name),
                         tr("Check the connection and the free space, and try again."),
                         request->interruptReasonString()});
        }
    });
    request->accept();
}

void WebPane::recover()
{
    constexpr int kMostCrashes = 3;
    m_crashes = m_calm.hasExpired() ? 1 : m_crashes + 1;
    m_calm.setRemainingTime(1min);
    if (m_crashes <= kMostCrashes) {
        reload();
        return;
    }
    emit failed({ErrorCode::Failed, tr("The dashboard's page keeps crashing."),
                 tr("It may need more memory than there is. Reload it, or open it in a browser.")});
}

void WebPane::load()
{
    m_scheme = theme().scheme;
    const PageSetup setup = setupOf(m_content, m_url);
    QWebEngineScript script;
    script.setInjectionPoint(QWebEngineScript::DocumentCreation);
    script.setSourceCode(setup.script);
    m_view->page()->scripts().clear();
    m_view->page()->scripts().insert(script);
    m_view->page()->setBackgroundColor(theme().surface);
    m_view->setZoomFactor(setup.zoom);
    m_view->load(setup.url);
}

void WebPane::changeEvent(QEvent *event)
{
    // Other pages, such as a notebook, may hold work that a reload would lose.
    if (event->type() == QEvent::StyleChange && m_view && m_content != WebContent::Any &&
        m_scheme != theme().scheme)
        load();
    QWidget::changeEvent(event);
}

WebPane::~WebPane()
{
    delete m_view; // A page has to go before its profile.
}

void WebPane::reload()
{
    if (m_view)
        m_view->reload();
}

} // namespace td::ui
