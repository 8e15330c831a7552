#pragma once

#include "core/base/Result.h"

/// A proposed command has a blank, such as `<DATA_PATH>`, for each value that only the user knows.
namespace td {

/// The blank for an option or argument of this name.
QString blankFor(const QString &name);
/// Those that the command still has, with their brackets.
QStringList blanksIn(const QString &command);
/// Fails if it has any.
Result<> checkNoBlanks(const QString &command);

} // namespace td
