#pragma once

#include "core/services/Workspace.h"
#include "ui/widgets/ListPage.h"

namespace td::ui {

class LiveView;

/// The account's Lives on all servers: those that are going, and those that have left files.
class LivePage : public ListPage
{
    Q_OBJECT

public:
    explicit LivePage(Workspace &workspace);

    [[nodiscard]] bool isEmpty() const { return m_views.isEmpty(); }
    /// False if that run is no Live.
    bool showLive(const QString &server, const QString &runId);

signals:
    void livesChanged();
    void projectsRequested();

private:
    void showRow(const QString &key) override;
    void updateViews();
    void listRows();

    Workspace &m_workspace;
    QMap<QString, LiveView *>
        m_views; ///< Each has one from its start, so that it misses no notice.
    QWidget *m_none;
};

} // namespace td::ui
