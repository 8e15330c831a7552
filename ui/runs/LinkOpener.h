#pragma once

#include "core/base/Job.h"
#include "core/services/Workspace.h"
#include "core/settings/Settings.h"
#include "core/share/Link.h"

namespace td::ui {

/// Shows where a link leads, and asks. It reaches no server.
class LinkOpener : public QObject
{
    Q_OBJECT

public:
    LinkOpener(Workspace &workspace, QWidget *window);

    void askForLink();
    void open(const QString &text);

signals:
    void confirmed(const td::Link &link, const td::SavedServer &server);

private:
    void confirm(const Link &link, const std::optional<SavedServer> &known);

    Workspace &m_workspace;
    QWidget *m_window;
    Job m_lookup;
};

} // namespace td::ui
