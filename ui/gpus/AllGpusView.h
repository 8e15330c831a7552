#pragma once

#include "core/services/Workspace.h"

#include <QWidget>

class QVBoxLayout;

namespace td::ui {

/// Every server's GPUs at a glance.
class AllGpusView : public QWidget
{
    Q_OBJECT

public:
    explicit AllGpusView(Workspace &workspace);

signals:
    void opened(const QString &server);

private:
    void listServers();
    void addRows();

    Workspace &m_workspace;
    QVBoxLayout *m_column;
    QStringList m_servers;
    QWidgetList m_rows;
};

} // namespace td::ui
