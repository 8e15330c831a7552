#pragma once

#include <QString>

namespace td {

/// Drops terminal escape sequences and control characters, but for tabs and line endings.
QString withoutControls(QString text);
/// The last `count` lines of a program's output, fit to show.
QString lastLines(const QByteArray &output, int count);
/// Lower-case ASCII that is valid in image, container and folder names; `fallback` if none is left.
QString slug(const QString &name, const QString &fallback);
QString randomHex(int digits);
QString sha256Hex(const QByteArray &bytes);

} // namespace td
