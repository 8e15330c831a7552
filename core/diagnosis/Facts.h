#pragma once

#include "core/diagnosis/LogSieve.h"
#include "core/diagnosis/Redactor.h"
#include "core/host/Process.h"
#include "core/project/Spec.h"
#include "core/runtime/Engine.h"
#include "core/runtime/Task.h"

namespace td::diagnosis {

struct DiskRoom
{
    QString path;
    qint64 freeBytes = 0;
};

/// A fault of a GPU, as its driver has noted it in the kernel's log.
struct XidLine
{
    qint64 secondsSinceBoot = 0;
    QString text;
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
    QString engineVersion = {};
    QList<XidLine> xids = {};
    QString proxyConfig = {}; ///< The path of Docker's client settings, if they name a proxy.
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
    std::optional<Variable> proxy = {};       ///< In the container's environment.
    std::optional<qint64> mostShmUsed = {};   ///< In any of the supervisor's samples.
    std::optional<bool> hasDoubtfulFile = {}; ///< Known once the container has been searched.
    RuntimeKind runtime = RuntimeKind::Docker;
    bool isJob = false;
    bool hasTimedOut = false;

    [[nodiscard]] std::optional<int> exitCode() const;
    [[nodiscard]] bool hasEvent(TaskEvent::Kind kind) const;
};

/// `secrets` name variables of the task, whose values are then kept out of the diagnosis.
Facts factsOf(const TaskDetails &details, const QStringList &secrets = {});

} // namespace td::diagnosis
