#pragma once

#include "core/base/Job.h"
#include "core/machine/Machine.h"
#include "core/runtime/docker/Inventory.h"
#include "core/services/Workspace.h"
#include "ui/widgets/Parts.h"

#include <QStandardItemModel>

namespace td::ui {

class Banner;
class EmptyState;

/// A table of what one engine holds, with actions above it and a detail pane below.
class DockerBrowser : public QWidget
{
    Q_OBJECT

protected:
    using Action = std::function<Result<QString>(const Docker &, const Context &)>;

    DockerBrowser(Workspace &workspace, const QString &server, ObjectKind kind,
                  const QStringList &columns);

    void showEvent(QShowEvent *event) override;
    /// Lists again, through load().
    virtual void refresh(Prompter *prompter) = 0;
    virtual void updateActions() = 0;

    /// Lists on a worker, keeps the items, and shows `cells(item)` for each.
    template <typename Item, typename Cells>
    void load(Prompter *prompter, Result<Inventory<Item>> (*list)(const Docker &, const Context &),
              QList<Item> &items, Cells cells)
    {
        m_listing.setPrompter(prompter);
        m_listing.start(
            [machine = m_machine, list](const Context &context) -> Result<Inventory<Item>> {
                TD_TRY(docker, machine->docker(context));
                return list(docker, context);
            },
            [this, &items, cells](const Result<Inventory<Item>> &found) {
                items = found ? found->items : QList<Item>();
                QList<QStringList> rows;
                for (const Item &item : items)
                    rows.append(cells(item));
                showRows(rows, found ? Result<DiskUse>(found->disk) : found.error());
            });
    }

    QPushButton *addAction(const QString &name, const QString &text,
                           const std::function<void()> &act, ButtonKind kind = ButtonKind::Normal);
    /// Runs in the activity strip. The action gives a sentence on what it did.
    void perform(const QString &title, const Action &action);
    void inspect(const QString &name);
    /// Takes the widget over, in place of the one before.
    void showDetail(const QString &title, QWidget *widget);

    /// Negative if none is selected.
    [[nodiscard]] int selectedRow() const;
    [[nodiscard]] Workspace &workspace() const { return m_workspace; }
    [[nodiscard]] const std::shared_ptr<Machine> &machine() const { return m_machine; }
    [[nodiscard]] QTreeView *table() const { return m_table; }
    [[nodiscard]] Banner *banner() const { return m_actionBanner; }

private:
    void showRows(const QList<QStringList> &rows, const Result<DiskUse> &disk);

    Workspace &m_workspace;
    std::shared_ptr<Machine> m_machine;
    ObjectKind m_kind;
    Job m_listing;
    QStandardItemModel m_model;
    QHBoxLayout *m_actions;
    QLabel *m_summary;
    Banner *m_listBanner;
    Banner *m_actionBanner;
    EmptyState *m_empty;
    QTreeView *m_table;
    QWidget *m_detailPane;
    QLabel *m_detailTitle;
    QWidget *m_detail = nullptr;
};

} // namespace td::ui
