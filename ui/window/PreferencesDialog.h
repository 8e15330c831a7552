#pragma once

#include "core/services/Workspace.h"

class QWidget;

namespace td::ui {

/// Opens at once, and saves when it is accepted.
void editPreferences(QWidget *parent, Workspace &workspace);

} // namespace td::ui
