#include "ui/widgets/WebPane.h"

#include "ui/widgets/Parts.h"

#include <QCoreApplication>
#include <QDir>
#include <QLoggingCategory>
#include <QWebEngineDownloadRequest>
#include <QWebEngineProfile>
#include <QWebEngineScriptCollection>
#include <QWebEngineUrlRequestInterceptor>
#include <QWebEngineView>

#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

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

} // namespace

void WebPane::prepareProcess()
{
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QLoggingCategory::setFilterRules(u"qt.webenginecontext.info=false"_s);
    // Chromium refuses to start as root with its sandbox.
    if (::geteuid() == 0)
        qputenv("QTWEBENGINE_DISABLE_SANDBOX", "1");
    // Otherwise the first web view makes Qt rebuild the whole window, and needs working OpenGL.
    if (!qEnvironmentVariableIsSet("QT_QUICK_BACKEND"))
        qputenv("QT_QUICK_BACKEND", "software");
#ifdef __GLIBC__
    // Left to itself, glibc raises this limit to the size of the engine's largest buffers. Those
    // then fragment the heap, and the process grows with each dashboard.
    ::mallopt(M_MMAP_THRESHOLD, 128 * 1024);
#endif
}

WebPane::WebPane(const QUrl &url, Content content)
    : m_profile(new QWebEngineProfile(this)), m_view(new QWebEngineView)
{
    m_profile->setUrlRequestInterceptor(new SameOrigin(url, m_profile));
    m_view->setPage(new DashboardPage(m_profile, url, m_view));
    m_view->setObjectName(u"webView"_s);
    m_view->setContextMenuPolicy(Qt::NoContextMenu);
    m_view->page()->setBackgroundColor(theme().surface);
    setLayout(makeColumn({m_view}));
    setFocusProxy(m_view);
    connect(m_profile, &QWebEngineProfile::downloadRequested, this, &WebPane::download);
    // The engine takes no new load from within this signal.
    connect(m_view, &QWebEngineView::renderProcessTerminated, this, &WebPane::recover,
            Qt::QueuedConnection);

    if (content == Content::TensorBoard)
        loadTensorBoard(url);
    else if (content == Content::MindInsight)
        loadMindInsight(url);
    else
        m_view->load(url);
}

void WebPane::zoom(int steps)
{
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

void WebPane::runAtEachLoad(const QString &code)
{
    QWebEngineScript script;
    script.setInjectionPoint(QWebEngineScript::DocumentCreation);
    script.setSourceCode(code);
    m_view->page()->scripts().insert(script);
}

void WebPane::loadMindInsight(const QUrl &url)
{
    // It opens on a list that does not refresh. Once a run's only summary has curves, go to them.
    runAtEachLoad(uR"js(localStorage.miTheme ||= '%1';
localStorage.timeReloadValue ||= '5';
(async () => {
    const get = async path => (await fetch('v1/mindinsight/datavisual/' + path)).json();
    const isOnList = () => /^(#\/(summary-manage)?)?$/.test(location.hash);
    while (!sessionStorage.hasOpened && isOnList()) {
        const jobs = await get('train-jobs').then(list => list.train_jobs, () => []) || [];
        if (jobs.length > 1)
            return;
        const query = 'train_id=' + encodeURIComponent(jobs[0]?.train_id);
        const found = jobs.length && await get('plugins?' + query).catch(() => null);
        if (found?.plugins?.scalar?.length && isOnList()) {
            sessionStorage.hasOpened = true;
            location.hash = '#/train-manage/scalar?' + query;
        }
        await new Promise(resume => setTimeout(resume, 2000));
    }
})())js"_s.arg(theme().scheme == Scheme::Dark ? 1 : 0));
    m_view->setZoomFactor(0.75); // Its pages are laid out for a whole screen.
    m_view->load(url);
}

void WebPane::loadTensorBoard(QUrl url)
{
    // In a pane, TensorBoard's own settings panel would leave little room for the charts.
    runAtEachLoad(u"localStorage._tb_global_settings ||= "
                  u"JSON.stringify({timeSeriesSettingsPaneOpened: false})"_s);
    m_view->setZoomFactor(0.9);
    if (theme().scheme == Scheme::Dark) { // For the scroll bars.
        connect(m_view, &QWebEngineView::loadFinished, this, [this] {
            m_view->page()->runJavaScript(u"document.documentElement.style.colorScheme = 'dark'"_s);
        });
    }

    // Charts in SVG need no GPU on this side.
    url.setQuery(
        u"forceSVG=true&darkMode=%1"_s.arg(theme().scheme == Scheme::Dark ? u"true" : u"false"));
    m_view->load(url);

    // TensorBoard fetches new points only when told to, or at most every 30 s.
    connect(&m_refresh, &QTimer::timeout, this, [this] {
        if (isVisible())
            m_view->page()->runJavaScript(u"document.querySelector('.reload-button')?.click()"_s);
    });
    m_refresh.start(5s);
}

WebPane::~WebPane()
{
    delete m_view; // A page has to go before its profile.
}

void WebPane::reload()
{
    m_view->reload();
}

} // namespace td::ui
