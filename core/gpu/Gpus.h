#pragma once

#include "core/host/Host.h"
#include "core/project/Spec.h"

namespace td {

/// A reading that the driver cannot give is empty, never zero.
struct Gpu
{
    int index = 0;
    QString name;
    std::optional<qint64> memoryUsed;
    std::optional<qint64> memoryTotal;
    std::optional<int> load; ///< Percent.
};

/// Reads the CSV of readGpus()'s query, and passes over lines that are not cards.
QList<Gpu> parseGpuTable(const QByteArray &csv);
/// Empty if the host has no nvidia-smi; an error if it has one that fails.
Result<QList<Gpu>> readGpus(Host &host, const Context &context);

/// The indexes to use. A count takes the cards with the least memory in use.
Result<QList<int>> pickGpus(const GpuRequest &request, QList<Gpu> gpus, const QString &hostName);

} // namespace td
