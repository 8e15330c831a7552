#pragma once

class QWidget;

namespace td::ui {

class Workspace;

/// Opens at once, and saves when it is accepted.
void editPreferences(QWidget *parent, Workspace &workspace);

} // namespace td::ui
