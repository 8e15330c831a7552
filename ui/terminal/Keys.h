#pragma once

#include <QByteArray>
#include <QKeyCombination>
#include <QString>

namespace td::ui::terminal {

/// What xterm sends for a key that types `text`; empty if it sends nothing.
QByteArray bytesForKey(QKeyCombination keys, const QString &text, bool applicationCursorKeys);
/// Line ends become Enter. Control characters other than tabs are dropped, since they could end a
/// bracketed paste early or act as keys.
QByteArray bytesForPaste(QString text);

} // namespace td::ui::terminal
