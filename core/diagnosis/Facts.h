#pragma once

#include "core/diagnosis/LogSieve.h"
#include "core/diagnosis/Redactor.h"
#include "core/host/Process.h"
#include "core/project/Spec.h"
#include "core/runtime/Task.h"

namespace td::diagnosis {

struct DiskRoom
{
    QString path;
    qint64 freeBytes = 0;
};

/// What the server says about itself. Whatever it does not say stays empty.
struct ServerFacts
{
    qint64 memory = 0;
    QDateTime booted = {};
    QDateTime dockerStarted = {};
    QString kernelOomLine = {};       ///< About this container.
    QList<DiskRoom> disks = {};       ///< Of the outputs and of Docker.
    std::optional<Exit> gpuList = {}; ///< nvidia-smi, outside any container.
};

/// All that is known of how a container ended.
struct Facts
{
    std::optional<Task> container = {};
    bool knowsLimits = false; ///< Docker's `.State` alone lacks them.
    QString command = {};
    QString workDir = {};
    std::optional<Spec> spec = {};
    bool stopRequested = false;
    QList<TaskEvent> events = {}; ///< Docker keeps only its latest, and none across a restart.
    LogExcerpt log = {};
    ServerFacts server = {};
    Redactor redactor = {};

    [[nodiscard]] std::optional<int> exitCode() const;
    [[nodiscard]] bool hasEvent(TaskEvent::Kind kind) const;
};

/// `secrets` name variables of the task, whose values are then kept out of the diagnosis.
Facts factsOf(const TaskDetails &details, const QStringList &secrets = {});

} // namespace td::diagnosis
