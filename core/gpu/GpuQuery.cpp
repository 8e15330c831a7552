#include "core/gpu/GpuQuery.h"

#include "core/base/Concurrent.h"
#include "core/base/Units.h"
#include "core/gpu/Allocation.h"
#include "core/runtime/Workload.h"
#include "core/runtime/docker/GpuQueryScript.h"

namespace td {
namespace {

struct QueryOutput
{
    QHash<QByteArray, QByteArray> sections;
    std::optional<Exit> exit; ///< Nothing if the time ran out; the sections are those before that.
};

/// The limit is kept here, as `timeout` cannot end a process that is stuck in the driver.
Result<QueryOutput> readSections(Process &process, Milliseconds patience, const Context &context)
{
    constexpr qint64 kLongestOutput = 64 * kMiB;
    const Deadline end(context.stop, patience);
    const auto readPiece = [&]() -> Result<QByteArray> {
        auto piece = process.read(end.token());
        return !piece && end.token().stop_requested() ? QByteArray() : piece;
    };
    TD_TRY(bytes, collect(readPiece, kLongestOutput));
    const Result<Exit> exit = process.finish(end.token());
    TD_CHECK(context.checkStop());
    if (!exit && !end.token().stop_requested())
        return exit.error();

    QueryOutput output{{}, exit ? std::optional(*exit) : std::nullopt};
    const QByteArrayList fields = bytes.split('\0');
    for (qsizetype index = 0; index + 2 < fields.size(); index += 2)
        output.sections.insert(fields[index], fields[index + 1]);
    return output;
}

HolderFacts holderFactsOf(const QHash<QByteArray, QByteArray> &sections)
{
    HolderFacts facts{QDateTime::fromSecsSinceEpoch(sections["now"].toLongLong()),
                      tasksFromInspect(sections["containers"]),
                      {},
                      sections["procs"],
                      sections["accounts"]};
    for (const auto &[name, text] : sections.asKeyValueRange()) {
        if (name.startsWith("taken "))
            facts.taken.insert(QString::fromUtf8(name).section(u' ', 1), parseTakenGpus(text));
        if (name.startsWith("taken ") && text == "paused")
            facts.paused.insert(QString::fromUtf8(name).section(u' ', 1));
    }
    return facts;
}

/// Only those that have not ended, which are few.
Result<HolderFacts> readTaskClaims(const ScriptScheduler &scheduler, const Context &context)
{
    TD_TRY(tasks, scheduler.listRecent(context));
    HolderFacts facts{{}, tasks};
    for (const Task &task : std::as_const(tasks)) {
        facts.now = std::max(facts.now, task.created);
        facts.taken.insert(task.id, parseTakenGpus(task.takenGpus));
        if (task.takenGpus.trimmed() == "paused")
            facts.paused.insert(task.id);
    }
    return facts;
}

/// Another account's run holds a card from its start, long before a process shows on it. `marks`
/// has a line for each: the mark's name, which starts with the card's UUID, and its owner.
void addMarkedHolders(QList<Gpu> &gpus, const QByteArray &marks)
{
    for (const QString &line : QString::fromUtf8(marks).split(u'\n', Qt::SkipEmptyParts)) {
        const auto gpu = std::ranges::find(gpus, line.section(u'.', 0, 0), &Gpu::uuid);
        if (gpu != gpus.end() && gpu->holders.isEmpty())
            gpu->holders.append({.person = line.section(u' ', -1)});
    }
}

/// `tasks` stands in for the containers, where there is no engine to list them.
Result<GpuStatus> readQuery(Host &host, Process &process, Milliseconds patience,
                            Concurrent<HolderFacts> *tasks, const Context &context)
{
    TD_TRY(output, readSections(process, patience, context));
    const auto &sections = output.sections;
    if (sections.contains("absent"))
        return GpuStatus{};
    if (!sections.contains("status")) {
        if (output.exit)
            return driverFault(output.exit->errors, -1, host.name());
        return Error{ErrorCode::Failed, Tr::tr("nvidia-smi hangs on %1.").arg(host.name()),
                     Tr::tr("A card or the driver is stuck. Ask the administrator to look for Xid "
                            "in the kernel's log, and to restart the server.")};
    }
    SmiReadings readings =
        sections["xml"].isEmpty()
            ? SmiReadings{parseGpuTable(sections["fields"] + '\n' + sections["cards"]),
                          parseProcessTable(sections["columns"] + '\n' + sections["apps"])}
            : parseSmiXml(sections["xml"]);
    if (readings.gpus.isEmpty())
        return driverFault(sections["cards"], sections["status"].toInt(), host.name());
    readings.gpus += parseInstances(sections["instances"], readings.gpus);
    HolderFacts facts = holderFactsOf(sections);
    if (tasks) {
        TD_TRY(claims, tasks->wait());
        claims.procLines = facts.procLines;
        claims.accounts = facts.accounts;
        facts = claims;
    }
    GpuStatus status = findHolders(readings, facts);
    addMarkedHolders(status.gpus, sections["marks"]);
    return status;
}

Result<std::unique_ptr<Process>> startSmiQuery(Host &host, const Context &context)
{
    return host.start(Command::script(Script::load("gpu-query"), {kSharedMarks}), StreamMode::Plain,
                      context);
}

} // namespace

Result<GpuStatus> readGpuStatus(Host &host, const std::optional<Docker> &docker,
                                const Context &context, Milliseconds patience)
{
    TD_TRY(process, docker ? startGpuQuery(*docker, GpuQueryScope::All, context)
                           : startSmiQuery(host, context));
    return readQuery(host, *process, patience, nullptr, context);
}

Result<GpuStatus> readGpuStatus(Host &host, const Platform &platform, const Context &context)
{
    if (platform.docker)
        return readGpuStatus(host, platform.docker, context);
    if (const Slurm *slurm = platform.slurm()) {
        TD_TRY(cluster, slurm->readStatus(context));
        return GpuStatus{.cluster = cluster};
    }
    Concurrent<HolderFacts> listing(
        context, [&](const Context &own) { return readTaskClaims(*platform.scripts, own); });
    TD_TRY(process, startSmiQuery(host, context));
    return readQuery(host, *process, kSmiPatience, &listing, context);
}

Result<QList<Gpu>> readGpus(Host &host, const Context &context)
{
    TD_TRY(status, readGpuStatus(host, std::nullopt, context));
    return status.gpus;
}

Result<HolderFacts> readGpuClaims(const Platform &platform, const Context &context)
{
    if (!platform.docker)
        return readTaskClaims(*platform.scripts, context);
    const Docker &docker = *platform.docker;
    TD_TRY(process, startGpuQuery(docker, GpuQueryScope::Claims, context));
    TD_TRY(output, readSections(*process, 2 * kSmiPatience, context));
    HolderFacts facts = holderFactsOf(output.sections);
    if (facts.containers)
        return facts;
    return gpuQueryFailed(docker, output.exit.value_or(Exit{1}));
}

} // namespace td
