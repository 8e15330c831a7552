#pragma once

#include "core/base/Result.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/PageSetup.h"

#include <QDeadlineTimer>
#include <QTimer>
#include <QUrl>
#include <QWidget>

class QWebEngineDownloadRequest;
class QWebEngineProfile;
class QWebEngineView;

namespace td::ui {

/// Shows what a tunnel leads to. The page comes from a server, so it is kept to its own origin and
/// nothing of it is stored. Making the first one starts the web engine, which takes a moment.
class WebPane : public QWidget
{
    Q_OBJECT

public:
    WebPane(const QUrl &url, WebContent content);
    ~WebPane() override;

    void reload();
    /// Steps up or down from the present size.
    void zoom(int steps);
    void setDownloadFolder(const QString &folder) { m_downloads = folder; }

signals:
    /// The page cannot be shown here, since the sandbox is denied, and the user wants the browser.
    void browserRequested();
    void downloaded(const QString &path);
    /// A download has failed, or the page keeps crashing.
    void failed(const td::Error &error);

protected:
    void changeEvent(QEvent *event) override;

private:
    void offerBrowser();
    void download(QWebEngineDownloadRequest *request);
    void recover();
    void load();

    QUrl m_url;
    WebContent m_content;
    Scheme m_scheme; ///< The one that the page was loaded for.
    QWebEngineProfile *m_profile = nullptr;
    QWebEngineView *m_view = nullptr; ///< There is none if the sandbox is denied.
    QTimer m_refresh;
    QString m_downloads;   ///< Without one, nothing is downloaded.
    QDeadlineTimer m_calm; ///< Crashes until then count together.
    int m_crashes = 0;
};

} // namespace td::ui
