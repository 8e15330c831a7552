#pragma once

#include <QPlainTextEdit>

namespace td::ui {

/// A read-only view of a unified diff, with its added and removed lines in colour.
QPlainTextEdit *makeDiffView(const QString &name);

} // namespace td::ui
