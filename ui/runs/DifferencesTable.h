#pragma once

#include "core/base/Job.h"
#include "core/results/Differences.h"

#include <QStandardItemModel>
#include <QWidget>

class QTableView;

namespace td::ui {

class Banner;
class EmptyState;

/// What is not the same in several runs. Their files are compared when it is first looked at.
class DifferencesTable : public QWidget
{
    Q_OBJECT

public:
    explicit DifferencesTable(const QList<RunRef> &runs);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void addRows(const QList<Difference> &differences);

    QList<RunRef> m_runs;
    bool m_hasAsked = false;
    Job m_job;
    QStandardItemModel m_model;
    Banner *m_banner;
    EmptyState *m_same;
    QTableView *m_table;
};

} // namespace td::ui
