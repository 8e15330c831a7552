#pragma once

#include "core/diagnosis/LogSieve.h"
#include "core/diagnosis/Redactor.h"
#include "core/host/Process.h"
#include "core/project/Spec.h"
#include "core/runtime/docker/Objects.h"

namespace td::diagnosis {

struct Event
{
    enum class Kind { Kill, Oom, Die };
    Kind kind = Kind::Die;
    int signal = 0; ///< Of a kill.
    QDateTime time = {};
};
constexpr EnumNames<Event::Kind, 3> kEventNames{{"kill", "oom", "die"}};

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
    std::optional<Container> container = {};
    bool knowsLimits = false; ///< Docker's `.State` alone lacks them.
    QString command = {};
    QString workDir = {};
    std::optional<Spec> spec = {};
    bool stopRequested = false;
    QList<Event> events = {}; ///< Docker keeps only its latest, and none across a restart.
    LogExcerpt log = {};
    ServerFacts server = {};
    Redactor redactor = {};

    [[nodiscard]] std::optional<int> exitCode() const;
    [[nodiscard]] bool hasEvent(Event::Kind kind) const;
};

/// Reads what `docker inspect` prints, one element of it, its `.State`, or `null`.
/// `secrets` name variables of the container: it has the very values that its log can hold.
Result<Facts> factsFromInspect(const QByteArray &text, const QStringList &secrets = {});
/// Reads the lines of `docker events --format '{{json .}}'`.
QList<Event> parseEvents(const QByteArray &text);

} // namespace td::diagnosis
