#pragma once

#include "core/base/Json.h"

namespace td {

/// Changes YAML text that means `before` so that it means `after`, and touches only the entries
/// that differ: comments, order and spelling stay. Both are objects. The text has `\n` line ends.
/// Anchors and other rarities can defeat it, so read the result back before relying on it.
QString editYaml(const QString &text, const Json &before, const Json &after);

/// All of the text's comments, each on a line of its own.
QString commentsOf(const QString &text);

} // namespace td
