#pragma once

#include "core/base/Job.h"
#include "core/run/Checkpoints.h"
#include "ui/runs/RunTab.h"
#include "ui/widgets/FilesModel.h"

namespace td::ui {

/// The results of evaluating one run's checkpoints.
class Evaluations : public QObject
{
    Q_OBJECT

public:
    explicit Evaluations(const RunRef &subject) : m_subject(subject) {}

    /// `runs` are the server's, newest first.
    void update(const QList<Run> &runs);
    /// For each file, its newest evaluation.
    [[nodiscard]] FilesModel::Notes notesFor(const Listing &files) const;

signals:
    void changed();

private:
    void readNext();

    const RunRef &m_subject;
    QList<Run> m_runs;
    QHash<QString, Evaluation> m_results; ///< By the evaluating run's ID.
    Job m_job;
};

} // namespace td::ui
