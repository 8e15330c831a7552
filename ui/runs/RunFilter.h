#pragma once

#include "core/metrics/Curves.h"
#include "core/run/Run.h"
#include "ui/widgets/Rows.h"

class QComboBox;
class QLineEdit;

namespace td::ui {

enum class RunOrder { Newest, Oldest, Name, State, Best, Owner };
constexpr EnumNames<RunOrder, 6> kRunOrderNames{
    {"newest", "oldest", "name", "state", "best", "owner"}};

/// Search and order for the list of runs.
class RunFilter : public QWidget
{
    Q_OBJECT

public:
    struct Candidate
    {
        const ListRow *row;
        const Run *run;
        const Digest *digest;
    };

    RunFilter();

    [[nodiscard]] QList<Candidate> apply(QList<Candidate> candidates) const;
    [[nodiscard]] bool isNarrowing() const;
    void showAll();
    [[nodiscard]] RunOrder order() const;
    void setOrder(RunOrder order);

signals:
    void changed();

private:
    QLineEdit *m_search;
    QComboBox *m_order;
};

} // namespace td::ui
