#pragma once

#include "core/base/Job.h"
#include "core/snapshot/CodeFolder.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

/// Shows what a snapshot of the project would take, and offers to leave its largest parts out.
class SnapshotCard : public QWidget
{
    Q_OBJECT

public:
    SnapshotCard();

    void showFor(const Project &project);

signals:
    void datasetChosen(const QString &name);
    void closed();

private:
    void measure(const QString &ignored = {});
    void showParts(const CodeSize &size);

    Project m_project;
    Job m_measuring;
    QLabel *m_summary;
    QVBoxLayout *m_body;
    QWidget *m_parts = nullptr;
};

} // namespace td::ui
