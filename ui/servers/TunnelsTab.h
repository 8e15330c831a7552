#pragma once

#include "core/machine/Machine.h"
#include "core/services/Workspace.h"
#include "ui/widgets/Parts.h"

#include <QStandardItemModel>
#include <QTimer>
#include <QUrl>

namespace td::ui {

class Banner;
class EmptyState;

/// Every forward to one server, the dashboards' and the user's own, with its state and traffic.
class TunnelsTab : public QWidget
{
    Q_OBJECT

public:
    TunnelsTab(Workspace &workspace, QString server);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    QWidget *makeAddRow();
    QWidget *makeActionRow();
    void updateRows();
    [[nodiscard]] QString stateOf(const ForwardStatus &tunnel) const;
    [[nodiscard]] std::optional<ForwardStatus> selected() const;
    [[nodiscard]] QUrl selectedUrl() const;
    Result<> add();
    void showPage(QWidget *page);

    Workspace &m_workspace;
    QString m_server;
    std::shared_ptr<Machine> m_machine;
    QList<ForwardStatus> m_tunnels;
    QStandardItemModel m_model;
    QTimer m_poll;
    Banner *m_banner;
    EmptyState *m_empty;
    QTreeView *m_table;
    QLabel *m_problem;
    QLineEdit *m_name;
    QLineEdit *m_port;
    QLineEdit *m_localPort;
    QList<QPushButton *> m_forSelection;
    QPushButton *m_remove = nullptr;
    QWidget *m_list;
    QWidget *m_page = nullptr;
};

} // namespace td::ui
