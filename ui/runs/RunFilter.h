#pragma once

#include "core/run/Run.h"
#include "ui/widgets/Rows.h"

class QComboBox;
class QLineEdit;

namespace td::ui {

/// Search and order for the list of runs.
class RunFilter : public QWidget
{
    Q_OBJECT

public:
    struct Candidate
    {
        const ListRow *row;
        const Run *run;
    };

    RunFilter();

    [[nodiscard]] QList<ListRow> apply(QList<Candidate> candidates) const;
    [[nodiscard]] bool isNarrowing() const;
    void showAll();

signals:
    void changed();

private:
    enum class Order { Newest, Oldest, Name, State, Loss, Owner };

    QLineEdit *m_search;
    QComboBox *m_order;
};

} // namespace td::ui
