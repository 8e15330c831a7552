#pragma once

#include "core/services/Workspace.h"
#include "core/share/Link.h"

#include <QWidget>

namespace td {
class Machine;
}

namespace td::ui {

/// What a link leads to, where the run's own page cannot show it: the server is not saved, the
/// account may not use its Docker, or the link shares another's files.
class LinkView : public QWidget
{
    Q_OBJECT

public:
    LinkView(Workspace &workspace, const std::shared_ptr<Machine> &machine, const Link &link);

    [[nodiscard]] const QString &title() const { return m_title; }
    [[nodiscard]] const std::shared_ptr<Machine> &machine() const { return m_machine; }

signals:
    void closeRequested();

private:
    std::shared_ptr<Machine> m_machine;
    QString m_title;
};

} // namespace td::ui
