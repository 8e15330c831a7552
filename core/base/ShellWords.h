#pragma once

#include "core/base/Result.h"

#include <QHash>

namespace td {

/// Splits text into words as a POSIX shell does, by spaces, quotes and backslashes. Nothing is
/// expanded, and operators are ordinary characters.
Result<QStringList> splitShellWords(const QString &text);

/// The opposite: the words as arguments for a shell.
QString joinShellWords(const QStringList &words);

/// Puts `value` in the place of each `mark`, such as `{lr}`, in shell code, so that it stays text,
/// inside quotes too.
QString fillIn(const QString &code, const QString &mark, const QString &value);

/// By marks such as `{lr}`, the words for a shell that take their places.
using MarkWords = QHash<QString, QString>;
/// The same for several marks, in one pass. `${lr}` is the shell's, and no mark.
QString fillIn(const QString &code, const MarkWords &words);

} // namespace td
