#pragma once

#include <QObject>
#include <QUrl>

namespace td::ui {

/// An address on the loopback that leads to `target` once, within a minute. A browser is started
/// with this, since any account can read its arguments and `target` holds a token.
QUrl makeOneTimeAddress(const QUrl &target, QObject *owner);

} // namespace td::ui
