#pragma once

#include "core/run/Run.h"
#include "core/services/DiskWatch.h"
#include "core/services/Workspace.h"

#include <QMenu>
#include <QSystemTrayIcon>

namespace td::ui {

class Banner;

/// Tells of runs that end, checkpoints that arrive and disks that fill, and keeps the tray icon,
/// whose menu has the latest of that news.
class Notifier : public QObject
{
    Q_OBJECT

public:
    Notifier(Workspace &workspace, QWidget *window);

    [[nodiscard]] bool hasTray() const { return m_tray; }
    /// For the window. It tells what happened while the app was closed, and what cannot wait.
    [[nodiscard]] Banner *banner() const { return m_banner; }

signals:
    void windowRequested();
    void quitRequested();

private:
    void makeTray();
    void tellOfTrial(const QString &server, const Run &trial, bool wasMissed);
    void tellOfEnd(const QString &server, const Run &run, bool wasMissed);
    void tellOfArrival(const QString &server, const Run &run, QStringList paths);
    void tell(const QString &server, const Run &run, const QString &title, const QString &text);
    void tellInWindow(const QString &server, const Run &run, const QString &line);
    void updateTray();

    Workspace &m_workspace;
    const QDateTime m_opened = QDateTime::currentDateTimeUtc();
    DiskWatch m_disks;
    Banner *m_banner;
    QStringList m_lines;                 ///< Of the banner.
    QHash<QString, QString> m_sweepNews; ///< What was last told of each.
    QSet<QString> m_caughtUp;            ///< The IDs of the runs of which something has arrived.
    QMenu *m_menu;
    QAction *m_belowNews = nullptr;
    QList<QAction *> m_news;
    QSystemTrayIcon *m_tray = nullptr;
};

} // namespace td::ui
