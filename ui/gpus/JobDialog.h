#pragma once

#include "core/services/Workspace.h"

class QWidget;

namespace td::ui {

/// Asks for the options of a cluster's jobs, and saves them for the project in `folder`. With no
/// folder they are the server's own, which hold for every project that has none.
void editJobOptions(QWidget *parent, Workspace &workspace, const QString &server,
                    const QString &folder);

} // namespace td::ui
