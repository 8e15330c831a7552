#include "app/cli/GpuCommands.h"

#include "app/cli/Shared.h"
#include "core/gpu/GpuQuery.h"

namespace td::cli {
namespace {

template <typename T>
Json readingToJson(const std::optional<T> &reading)
{
    return reading ? Json(*reading) : Json();
}

Json readingToJson(const QString &text)
{
    return text.isEmpty() ? Json() : Json(text);
}

Json gpuHolderToJson(const GpuHolder &holder)
{
    return {{"person", readingToJson(holder.person)},       {"personIsGuess", holder.isGuess},
            {"container", readingToJson(holder.container)}, {"run", readingToJson(holder.run)},
            {"program", readingToJson(holder.program)},     {"pids", holder.pids},
            {"memoryUsed", readingToJson(holder.memory)}};
}

Json gpuToJson(const Gpu &gpu)
{
    Json holders = Json::array();
    for (const GpuHolder &holder : gpu.holders)
        holders.push_back(gpuHolderToJson(holder));
    return {{"index", gpu.index},
            {"uuid", readingToJson(gpu.uuid)},
            {"name", readingToJson(gpu.name)},
            {"state", kGpuStateNames.name(gpu.state())},
            {"load", readingToJson(gpu.load)},
            {"memoryUsed", readingToJson(gpu.memoryUsed)},
            {"memoryTotal", readingToJson(gpu.memoryTotal)},
            {"temperature", readingToJson(gpu.temperature)},
            {"power", readingToJson(gpu.power)},
            {"powerLimit", readingToJson(gpu.powerLimit)},
            {"holders", holders}};
}

Json gpuStatusToJson(const GpuStatus &status)
{
    Json gpus = Json::array();
    for (const Gpu &gpu : status.gpus)
        gpus.push_back(gpuToJson(gpu));
    Json waiting = Json::array();
    for (const auto &[holder, count] : status.waiters) {
        waiting.push_back({{"person", readingToJson(holder.person)},
                           {"container", holder.container},
                           {"run", readingToJson(holder.run)},
                           {"count", count}});
    }
    return {{"driver", readingToJson(status.driver())},
            {"knowsContainers", status.knowsContainers},
            {"gpus", gpus},
            {"waiting", waiting}};
}

QString gpuStatusText(const GpuStatus &status)
{
    QList<QStringList> rows{{Tr::tr("GPU"), Tr::tr("NAME"), Tr::tr("STATE"), Tr::tr("LOAD"),
                             Tr::tr("MEMORY"), Tr::tr("TEMP"), Tr::tr("POWER"), Tr::tr("HELD BY")}};
    for (const Gpu &gpu : status.gpus) {
        rows.append({QString::number(gpu.index), gpu.name, gpuStateTitle(gpu.state()),
                     gpu.loadText(), gpu.memoryText(), gpu.temperatureText(), gpu.powerText(),
                     gpu.state() == GpuState::Idle ? QString() : gpu.occupancy()});
    }
    return (QStringList{tableText(rows)} + status.notes()).join(u'\n');
}

void printCluster(const Invocation &call, const GpuStatus &status, const ClusterStatus &cluster)
{
    Json json = gpuStatusToJson(status);
    Json &partitions = json["partitions"] = Json::array();
    QList<QStringList> rows{{Tr::tr("PARTITION"), Tr::tr("NODES"), Tr::tr("GPUS"), Tr::tr("FREE"),
                             Tr::tr("TYPES"), Tr::tr("TIME LIMIT")}};
    for (const Partition &one : cluster.partitions) {
        partitions.push_back({{"name", one.name},
                              {"default", one.isDefault},
                              {"nodes", one.nodes.size()},
                              {"gpus", one.gpuCount()},
                              {"freeGpus", one.freeGpus()},
                              {"gpuTypes", one.gpuTypes()},
                              {"timeLimit", one.timeLimit}});
        rows.append({one.isDefault ? one.name + u'*' : one.name, QString::number(one.nodes.size()),
                     QString::number(one.gpuCount()), QString::number(one.freeGpus()),
                     one.gpuTypes().join(u','), one.timeLimit});
    }
    print(call, json, tableText(rows));
}

Result<> showGpus(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[0]));
    TD_CHECK(server->host().connect(call.context));
    const Result<Platform> platform = server->platform(call.context);
    TD_TRY(status, platform ? readGpuStatus(server->host(), *platform, call.context)
                            : readGpuStatus(server->host(), std::nullopt, call.context));
    if (status.cluster) {
        printCluster(call, status, *status.cluster);
        return {};
    }
    print(call, gpuStatusToJson(status),
          status.gpus.isEmpty()
              ? Tr::tr("%1 has no nvidia-smi, so runs there use the CPU.").arg(server->name())
              : gpuStatusText(status));
    return {};
}

} // namespace

QList<Subcommand> gpuCommands()
{
    return {{u"gpus"_s, {u"SERVER"_s}, Tr::tr("List the GPUs, and who holds them."), {}, showGpus}};
}

} // namespace td::cli
