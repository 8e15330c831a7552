#pragma once

#include <QWidget>

class QMenu;
class QPushButton;

namespace td::ui {

/// The menu of what few launches need: waiting for GPUs, more servers, and a preview. Its button
/// names what is chosen, so that no choice is out of sight.
class LaunchOptions : public QWidget
{
    Q_OBJECT

public:
    LaunchOptions();

    [[nodiscard]] static QString waitText();
    [[nodiscard]] bool waitsForGpus() const;
    void setWaitsForGpus(bool waits);
    void offerWaiting(bool isOffered);

    /// Those that train together with the chosen server.
    [[nodiscard]] const QStringList &otherServers() const { return m_others; }
    void setOtherServers(const QStringList &servers);
    /// A server that is no longer offered is no longer chosen.
    void offerServers(const QStringList &servers);

signals:
    void previewRequested();

private:
    void showChoices();

    QStringList m_others;
    QPushButton *m_button;
    QMenu *m_menu;
    QAction *m_waits;
    QList<QAction *> m_servers;
};

} // namespace td::ui
