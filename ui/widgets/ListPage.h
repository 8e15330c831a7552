#pragma once

#include "ui/widgets/Parts.h"
#include "ui/widgets/Pill.h"

#include <QStackedWidget>
#include <QStandardItemModel>

class QListView;

namespace td::ui {

struct ListRow
{
    QString key; ///< Keeps the selection in place when the rows change.
    QString title;
    QString subtitle;
    Badge badge = {};
};

/// The shape of every page: a list at the left, and a pane for the chosen row.
class ListPage : public QWidget
{
    Q_OBJECT

public:
    [[nodiscard]] const QString &currentKey() const { return m_currentKey; }
    /// An empty key leaves no row chosen.
    void choose(const QString &key);

protected:
    ListPage(const QString &name, const QString &title, QWidget *action = nullptr);

    /// If the chosen row is gone, the first one is chosen.
    void setRows(const QList<ListRow> &rows);
    /// Takes the pane in if it is new.
    void showPane(QWidget *pane);
    [[nodiscard]] QWidget *currentPane() const { return m_panes->currentWidget(); }
    /// The key is empty if no row is chosen.
    virtual void showRow(const QString &key) = 0;

private:
    [[nodiscard]] QModelIndex indexOf(const QString &key) const;
    void highlight();

    QStandardItemModel m_model;
    QWidget *m_listPane;
    QListView *m_list;
    QStackedWidget *m_panes;
    QString m_currentKey;
    bool m_updating = false;
};

} // namespace td::ui
