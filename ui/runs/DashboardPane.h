#pragma once

#include "core/base/Job.h"
#include "core/dashboard/Dashboard.h"
#include "core/services/Workspace.h"
#include "ui/widgets/PageSetup.h"

#include <QPointer>
#include <QWidget>

class QLabel;

namespace td::ui {

class Banner;
class EmptyState;
class WebPane;

/// A dashboard with its tools, through a tunnel that stays open while other things are looked at.
class DashboardPane : public QWidget
{
    Q_OBJECT

public:
    /// Runs on a worker, like watchDashboard().
    using Watch = std::function<Result<>(const UrlSink &, const Context &)>;

    DashboardPane(Workspace &workspace, QString title, DashboardKind kind, Watch watch);

    /// With a prompter, it may ask what the login needs.
    void open(Prompter *prompter);
    /// Opens it unless it is open, or has failed in a way that only the user can mend.
    void resume();
    /// Closes the tunnel and the page, unless it is in a window of its own.
    void suspend();
    /// Applies from the next time that it opens.
    void setWatch(Watch watch) { m_watch = std::move(watch); }
    /// For a TensorBoard that compares runs.
    void showRunList() { m_content = WebContent::TensorBoardOfRuns; }
    void showPlaceholder(const QString &title, const QString &text);

private:
    void showPage(const QUrl &url);
    WebPane *makePane();
    void openWindow();

    Workspace &m_workspace;
    QString m_title;
    WebContent m_content;
    Watch m_watch;
    Job m_job;
    bool m_needsUser = false;
    QUrl m_url;
    Banner *m_banner;
    EmptyState *m_placeholder;
    QLabel *m_address;
    QWidget *m_toolbar;
    WebPane *m_pane = nullptr;
    QPointer<WebPane> m_window;
};

} // namespace td::ui
