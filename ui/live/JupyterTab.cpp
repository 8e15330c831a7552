#include "ui/live/JupyterTab.h"

#include "core/results/Keep.h"
#include "ui/live/OneTimeAddress.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/WebPane.h"

#include <QDesktopServices>

namespace td::ui {

JupyterTab::JupyterTab(LiveLink &link, Workspace &workspace)
    : m_link(link),
      m_workspace(workspace),
      m_banner(new Banner(u"jupyterBanner"_s)),
      m_waiting(new EmptyState(Icon::File, {}, {}))
{
    m_waiting->setObjectName(u"jupyterState"_s);
    setLayout(makeColumn({m_banner, m_waiting}));
    connect(&link, &LiveLink::told, this, &JupyterTab::take);
}

void JupyterTab::showEvent(QShowEvent * /*event*/)
{
    if (m_banner->isHidden() || m_pane)
        open();
}

void JupyterTab::openInBrowser()
{
    m_wantsBrowser = true;
    open();
}

void JupyterTab::open()
{
    m_banner->clear();
    m_waiting->setText(tr("Starting JupyterLab…"), whereNotebooksGo());
    m_link.session()->openJupyter(theme().scheme == Scheme::Dark);
}

QString JupyterTab::whereNotebooksGo() const
{
    return m_link.followsFiles()
               ? tr("Notebooks that you save there come back to the project's folder.")
               : tr("Notebooks that you save there do not come back to this computer. They are "
                    "among Live's results when it has ended.");
}

void JupyterTab::take(const live::Event &event)
{
    if (const auto *ready = std::get_if<live::JupyterReady>(&event)) {
        present(ready->url);
    } else if (const auto *failed = std::get_if<live::JupyterFailed>(&event)) {
        m_waiting->setText(tr("JupyterLab is not running"), {});
        m_banner->showError(failed->error, [this] { open(); });
        emit wanted();
    } else if (const auto *missing = std::get_if<live::ToolMissing>(&event);
               missing && missing->tool == live::Tool::Jupyter) {
        m_waiting->setText(tr("JupyterLab is not here yet"),
                           tr("It opens as soon as it has been added.") + u' ' +
                               whereNotebooksGo());
    }
}

void JupyterTab::present(const QUrl &url)
{
    if (std::exchange(m_url, url) != url)
        delete std::exchange(m_pane, nullptr);
    if (std::exchange(m_wantsBrowser, false))
        QDesktopServices::openUrl(makeOneTimeAddress(url, this));
    if (!isVisible() || m_pane)
        return;
    m_pane = new WebPane(url, WebContent::Any);
    m_pane->setDownloadFolder(downloadsFolder(m_workspace.settings().preferences));
    connect(m_pane, &WebPane::browserRequested, this, &JupyterTab::openInBrowser);
    connect(m_pane, &WebPane::failed, m_banner, &Banner::showWarning);
    connect(m_pane, &WebPane::downloaded, this, [this](const QString &path) {
        m_banner->showSuccess(tr("Saved %1.").arg(shortPath(path)));
    });
    m_waiting->hide();
    layout()->addWidget(m_pane);
    m_pane->setFocus();
}

} // namespace td::ui
