#include "ui/widgets/WebPane.h"

#include "ui/widgets/Parts.h"

#include <QCoreApplication>
#include <QLoggingCategory>
#include <QWebEngineProfile>
#include <QWebEngineScriptCollection>
#include <QWebEngineUrlRequestInterceptor>
#include <QWebEngineView>

#include <unistd.h>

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

    if (content == Content::TensorBoard)
        loadTensorBoard(url);
    else
        m_view->load(url);
}

void WebPane::loadTensorBoard(QUrl url)
{
    // In a pane, TensorBoard's own settings panel would leave little room for the charts.
    QWebEngineScript layout;
    layout.setInjectionPoint(QWebEngineScript::DocumentCreation);
    layout.setSourceCode(u"localStorage._tb_global_settings ||= "
                         u"JSON.stringify({timeSeriesSettingsPaneOpened: false})"_s);
    m_view->page()->scripts().insert(layout);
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
