#pragma once

class QWidget;

namespace td::ui {

/// Opens the pages of docs/, which the program carries along, in a window of their own.
void showManual(QWidget *parent);

} // namespace td::ui
