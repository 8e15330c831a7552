#pragma once

#include "core/services/Workspace.h"
#include "ui/widgets/ListPage.h"

#include <memory>

namespace td {
class Machine;
}

namespace td::ui {

/// A page with a row for this computer and for each saved server. Each gets a view of its own,
/// made when first shown, and made anew when the server is edited.
class MachinePage : public ListPage
{
    Q_OBJECT

protected:
    MachinePage(Workspace &workspace, const QString &name, const QString &title,
                QWidget *action = nullptr);

    [[nodiscard]] Workspace &workspace() const { return m_workspace; }
    virtual QWidget *makeView(const QString &server) = 0;
    /// Rows above those of the machines. Their keys are for the page's own showRow().
    [[nodiscard]] virtual QList<ListRow> leadingRows() const { return {}; }
    void showRow(const QString &server) override;

private:
    struct View
    {
        QWidget *widget = nullptr;
        std::shared_ptr<Machine> machine;
    };

    void updateRows();

    Workspace &m_workspace;
    QHash<QString, View> m_views;
};

} // namespace td::ui
