#pragma once

#include "ui/widgets/ListPage.h"

namespace td::ui {

class ServerForm;
class ServerView;
class Workspace;

/// A row for this computer and for each saved server, with its state.
QList<ListRow> serverRows(const Workspace &workspace);

class ServersPage : public ListPage
{
    Q_OBJECT

public:
    explicit ServersPage(Workspace &workspace);

    void addServer();

private:
    ServersPage(Workspace &workspace, QPushButton *addButton);

    void showRow(const QString &server) override;
    void confirmRemove();

    Workspace &m_workspace;
    ServerView *m_view;
    ServerForm *m_form;
};

} // namespace td::ui
