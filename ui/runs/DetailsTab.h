#pragma once

#include "ui/runs/RunTab.h"

class QFormLayout;

namespace td::ui {

/// What was launched, and where it lives on the server.
class DetailsTab : public RunTab
{
    Q_OBJECT

public:
    explicit DetailsTab(const RunRef &subject);

private:
    void bringUpToDate() override;
    /// Laying out the settings is slow, so it waits until the tab is shown.
    void createParts();

    QFormLayout *m_facts = nullptr;
};

} // namespace td::ui
