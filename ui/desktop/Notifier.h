#pragma once

#include "core/run/Run.h"
#include "core/services/Workspace.h"

#include <QMenu>
#include <QSystemTrayIcon>

namespace td::ui {

/// Tells of runs that end and checkpoints that arrive, and keeps the tray icon, whose menu has the
/// latest of that news.
class Notifier : public QObject
{
    Q_OBJECT

public:
    Notifier(Workspace &workspace, QWidget *window);

    [[nodiscard]] bool hasTray() const { return m_tray; }

signals:
    void windowRequested();
    void quitRequested();

private:
    void makeTray();
    void tellOfEnd(const QString &server, const Run &run);
    void tell(const QString &server, const Run &run, const QString &title, const QString &text);
    void updateTray();

    Workspace &m_workspace;
    QMenu *m_menu;
    QAction *m_belowNews = nullptr;
    QList<QAction *> m_news;
    QSystemTrayIcon *m_tray = nullptr;
};

} // namespace td::ui
