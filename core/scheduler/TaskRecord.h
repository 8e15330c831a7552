#pragma once

#include "core/runtime/Task.h"
#include "core/runtime/Workload.h"

/// The file that stands for a task where no engine keeps one. docs/runs.md describes it.
namespace td {

/// The lines with which it begins. The scripts add one for each thing that happens.
QByteArray taskRecordOf(const Workload &workload);

struct TaskListing
{
    QList<Task> tasks;
    QStringList others; ///< The names of those whose records were left out.
};

/// Reads what task-list.sh prints.
TaskListing parseTaskListing(const QByteArray &output);
/// The jobs of an array have no labels of their own, and are given those of its first worker.
void inheritLabels(QList<Task> &tasks);

} // namespace td
