#pragma once

#include "ui/widgets/Parts.h"
#include "ui/widgets/Rows.h"

#include <QStackedWidget>

class QListView;
class QSplitter;

namespace td::ui {

/// The shape of every page: a list at the left, and a pane for the chosen row.
class ListPage : public QWidget
{
    Q_OBJECT

public:
    [[nodiscard]] const QString &currentKey() const { return m_currentKey; }
    [[nodiscard]] bool hasSeveralChosen() const { return m_chosenKeys.size() > 1; }
    /// An empty key leaves no row chosen.
    void choose(const QString &key);
    /// It is chosen in the place of the first, if it is among the first rows that come.
    void prefer(const QString &key) { m_preferredKey = key; }
    [[nodiscard]] int listWidth() const { return m_listWidth; }
    void setListWidth(int width);

protected:
    ListPage(const QString &name, const QString &title, QWidget *action = nullptr);

    /// If the chosen row is gone, the first one is chosen.
    void setRows(const QList<ListRow> &rows);
    /// Puts it above both the list and the pane.
    void addBanner(QWidget *banner);
    /// Puts widgets above and below the list, and lets Ctrl and Shift choose several rows.
    void addListTools(QWidget *above, QWidget *below);
    /// Puts it into the list's menu. Its shortcut works while the list has the focus.
    void addListAction(QAction *action);
    /// While a filter narrows the list, it stays in sight even if it is empty.
    void setNarrowed(bool isNarrowed) { m_isNarrowed = isNarrowed; }
    /// With a single row, the pane then has the whole page.
    void hideListOfOne() { m_fewestRows = 2; }
    /// In the order of the rows.
    [[nodiscard]] const QStringList &chosenKeys() const { return m_chosenKeys; }
    /// A big pane is quicker to make if it has this parent from the start.
    [[nodiscard]] QWidget *parentOfPanes() const { return m_panes; }
    void addPane(QWidget *pane) { m_panes->addWidget(pane); }
    /// Takes the pane in if it is new.
    void showPane(QWidget *pane);
    [[nodiscard]] QWidget *currentPane() const { return m_panes->currentWidget(); }
    /// The key is empty if no row is chosen.
    virtual void showRow(const QString &key) = 0;
    /// Calls showRow() for the chosen row, but not before the page can be seen.
    void showRowWhenVisible();
    void showEvent(QShowEvent *event) override;

private:
    void followSelection();
    void highlight();

    RowModel m_model;
    QWidget *m_listPane;
    QListView *m_list;
    QStackedWidget *m_panes;
    QSplitter *m_splitter;
    int m_listWidth = 0;
    int m_fewestRows = 1; ///< With fewer, the list is hidden.
    QString m_preferredKey;
    QString m_currentKey;
    QStringList m_chosenKeys;
    bool m_updating = false;
    bool m_isNarrowed = false;
    bool m_owesPane = false;
};

} // namespace td::ui
