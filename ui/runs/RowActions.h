#pragma once

#include "core/services/Workspace.h"
#include "ui/storage/DeleteDialog.h"

#include <QAction>

namespace td::ui {

class Banner;

/// What can be done with some runs: star, rename, tag, move in the queue, stop and delete.
class RowActions : public QObject
{
    Q_OBJECT

public:
    /// Failures are shown in `banner`, which also owns this.
    RowActions(Workspace &workspace, Banner *banner, std::function<QList<RunRef>()> chosen);

    [[nodiscard]] const QList<QAction *> &actions() const { return m_actions; }
    [[nodiscard]] QAction *deleteAction() const { return m_delete; }
    void toggleStar(const QList<RunRef> &runs);
    /// Runs it as an activity, and then has the runs' servers listed anew.
    void perform(const QString &title, const QList<RunRef> &runs, const RunsAction &action);

private:
    void relabel(const QList<RunRef> &runs, const std::function<void(RunLabels &)> &change);
    void rename(const RunRef &subject);
    void tag(const QList<RunRef> &runs);

    Workspace &m_workspace;
    Banner *m_banner;
    QList<QAction *> m_actions;
    QAction *m_delete;
};

/// Asks before Stop, which cannot be undone, and says what it will do to these runs.
void confirmStop(QWidget *parent, const QList<RunRef> &runs, const std::function<void()> &stop);

/// Has the runs' servers listed anew.
void refreshServersOf(Workspace &workspace, const QList<RunRef> &runs);

/// Trials that wait are cancelled, and runs that have started are stopped with time to save.
Result<> stopSeveral(const QList<RunRef> &runs, const Context &context);

} // namespace td::ui
