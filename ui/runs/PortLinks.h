#pragma once

#include "ui/runs/RunTab.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

/// A button for each of a run's ports, with the address that it has on this computer.
class PortLinks : public QWidget
{
    Q_OBJECT

public:
    explicit PortLinks(const RunRef &subject);
    void refresh();

private:
    const RunRef &m_subject;
    QList<std::pair<quint16, quint16>> m_shown; ///< In the container, and here.
    QHBoxLayout *m_row;
};

} // namespace td::ui
