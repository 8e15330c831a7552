#pragma once

#include "core/services/Workspace.h"
#include "ui/runs/RunTab.h"

namespace td::ui {

class DashboardPane;

class DashboardTab : public RunTab
{
    Q_OBJECT

public:
    DashboardTab(const RunRef &subject, Workspace &workspace);

    /// Closes the tunnel and the page until the tab is next shown.
    void suspend();

private:
    void bringUpToDate() override;

    DashboardPane *m_pane;
};

} // namespace td::ui
