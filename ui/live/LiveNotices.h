#pragma once

#include "core/services/LiveLink.h"
#include "core/services/Workspace.h"
#include "ui/widgets/NoticeColumn.h"

namespace td::ui {

class Banner;

/// All that a Live has to tell or to ask, above its tabs. Each subject has a banner of its own, so
/// that none hides another.
class LiveNotices : public NoticeColumn
{
    Q_OBJECT

public:
    LiveNotices(LiveLink &link, Workspace &workspace);

    /// For what the user has asked for.
    [[nodiscard]] Banner *outcome() const { return m_outcome; }

signals:
    void toolAdded(td::live::Tool tool);

private:
    void show(const live::IdleState &state);
    void show(const live::SyncState &state);
    void show(const live::Conflict &conflict);
    void show(const live::Warning &warning);
    void show(const live::ToolMissing &missing);
    void show(const auto & /*other*/) {}
    void showFollowing();
    void offerTool(live::Tool tool);
    void addTool(live::Tool tool);

    LiveLink &m_link;
    Workspace &m_workspace;
    live::SyncState m_sync;
    QStringList m_conflicts;
    std::optional<bool> m_follows;
    Banner *m_idle;
    Banner *m_files;
    Banner *m_conflict;
    Banner *m_outcome;
};

} // namespace td::ui
