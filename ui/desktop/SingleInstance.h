#pragma once

#include <QLocalServer>
#include <QLockFile>

namespace td::ui {

/// What the command line asks of the window.
struct Opening
{
    QString operand = {}; ///< An absolute folder, a link or nothing.
    QString server = {};
    bool run = false;
};

/// Lets a second launch hand its request to the window that is open.
class SingleInstance : public QObject
{
    Q_OBJECT

public:
    /// Launches with different keys leave each other alone.
    explicit SingleInstance(const QString &key);

    /// True if another instance has taken it. Otherwise this one listens from now on. It may wait
    /// for a few seconds, so call it before there is a window.
    bool passOn(const Opening &opening);

signals:
    void asked(const td::ui::Opening &opening);

private:
    void admit();

    QString m_socket;
    QLockFile m_lock;
    QLocalServer m_server;
};

} // namespace td::ui
