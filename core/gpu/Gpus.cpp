#include "core/gpu/Gpus.h"

#include "core/base/Units.h"

namespace td {
namespace {

std::optional<int> numberIn(const QString &cell)
{
    bool isNumber = false;
    const int number = cell.toInt(&isNumber);
    return isNumber ? std::optional(number) : std::nullopt;
}

std::optional<qint64> mebibytesIn(const QString &cell)
{
    const auto number = numberIn(cell);
    return number ? std::optional(*number * kMiB) : std::nullopt;
}

} // namespace

QList<Gpu> parseGpuTable(const QByteArray &csv)
{
    QList<Gpu> gpus;
    for (const QString &line : QString::fromUtf8(csv).split(u'\n')) {
        const QStringList cells = line.trimmed().split(u", "_s);
        const auto index = numberIn(cells.first());
        if (cells.size() >= 5 && index) {
            gpus.append({*index, cells.mid(4).join(u", "), mebibytesIn(cells[1]),
                         mebibytesIn(cells[2]), numberIn(cells[3])});
        }
    }
    return gpus;
}

Result<QList<Gpu>> readGpus(Host &host, const Context &context)
{
    const Command command{"nvidia-smi",
                          "--query-gpu=index,memory.used,memory.total,utilization.gpu,name",
                          "--format=csv,noheader,nounits"};
    TD_TRY(exit, host.run(command, context));
    const QList<Gpu> gpus = parseGpuTable(exit.output);
    if (exit.ok() || exit.code == 127 || !gpus.isEmpty())
        return gpus;
    return commandFailed(command, exit,
                         Tr::tr("The NVIDIA driver on %1 does not answer.").arg(host.name()),
                         Tr::tr("Show the details to its administrator. After a driver upgrade, "
                                "a restart usually helps."));
}

Result<QList<int>> pickGpus(const GpuRequest &request, QList<Gpu> gpus, const QString &hostName)
{
    if (request.kind == GpuRequest::Kind::None)
        return QList<int>();
    if (gpus.isEmpty()) {
        return Error{
            ErrorCode::InvalidInput,
            Tr::tr("The project asks for GPUs, but nvidia-smi finds none on %1.").arg(hostName),
            Tr::tr("Choose another server, or run without GPUs.")};
    }
    std::ranges::stable_sort(gpus, {}, [](const Gpu &gpu) {
        return gpu.memoryUsed.value_or(std::numeric_limits<qint64>::max());
    });
    QList<int> indexes;
    for (const Gpu &gpu : gpus)
        indexes.append(gpu.index);

    if (request.kind == GpuRequest::Kind::Devices) {
        for (const int device : request.devices) {
            if (!indexes.contains(device)) {
                std::ranges::sort(indexes);
                return Error{ErrorCode::InvalidInput,
                             Tr::tr("%1 has no GPU %2.").arg(hostName, QString::number(device)),
                             Tr::tr("Choose from %1.").arg(joinNumbers(indexes, u", "))};
            }
        }
        return request.devices;
    }
    if (request.kind == GpuRequest::Kind::Count) {
        if (request.count > indexes.size()) {
            return Error{
                ErrorCode::InvalidInput,
                Tr::tr("The project asks for %1 GPUs, but %2 has %3.")
                    .arg(QString::number(request.count), hostName, QString::number(indexes.size())),
                Tr::tr("Ask for fewer, or choose another server.")};
        }
        indexes.resize(request.count);
    }
    std::ranges::sort(indexes);
    return indexes;
}

} // namespace td
