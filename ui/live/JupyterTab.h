#pragma once

#include "core/services/LiveLink.h"
#include "core/services/Workspace.h"

#include <QWidget>

namespace td::ui {

class Banner;
class EmptyState;
class WebPane;

/// JupyterLab in a Live, which starts when the tab is looked at or the browser is asked for.
class JupyterTab : public QWidget
{
    Q_OBJECT

public:
    JupyterTab(LiveLink &link, Workspace &workspace);

    void openInBrowser();
    /// Asks again, for the pane or the browser as before.
    void open();

signals:
    /// The tab shows an error, and should be brought to the front.
    void wanted();

protected:
    void showEvent(QShowEvent *event) override;

private:
    [[nodiscard]] QString whereNotebooksGo() const;
    void take(const live::Event &event);
    void present(const QUrl &url);

    LiveLink &m_link;
    Workspace &m_workspace;
    QUrl m_url;
    bool m_wantsBrowser = false;
    Banner *m_banner;
    EmptyState *m_waiting;
    WebPane *m_pane = nullptr;
};

} // namespace td::ui
