#pragma once

#include "core/slurm/ClusterStatus.h"
#include "core/slurm/JobOptions.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace td::ui {

/// The options of a cluster's jobs, with the choices that the cluster has.
class JobForm : public QWidget
{
    Q_OBJECT

public:
    explicit JobForm(const JobOptions &options);

    /// Whatever was chosen or typed stays.
    void offerChoices(const ClusterStatus &status);
    /// Nothing if a field has a fault, which the form then shows.
    std::optional<JobOptions> read();

private:
    QComboBox *m_partition;
    QComboBox *m_account;
    QComboBox *m_qos;
    QComboBox *m_gpuType;
    QSpinBox *m_nodes;
    QLineEdit *m_extra;
    QLabel *m_problem;
};

/// For example "partition gpu · GPU type a100 · 2 nodes". Empty if all is left to the cluster.
QString describeJobOptions(const JobOptions &options);

} // namespace td::ui
