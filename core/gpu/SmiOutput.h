#pragma once

#include "core/base/Result.h"
#include "core/gpu/Gpu.h"

/// Readers for what nvidia-smi prints. They pass over whatever they do not understand.
namespace td {

struct GpuProcess
{
    QString uuid; ///< The card's.
    qint64 pid = 0;
    std::optional<qint64> memory = {};
    QString program = {};
};

struct SmiReadings
{
    QList<Gpu> gpus;
    QList<GpuProcess> processes;
};

// The first line of CSV names the fields, in any order. Units may be there or not.

/// Reads `--query-gpu`, and the complaints about lost cards among its rows. Sorted by index.
QList<Gpu> parseGpuTable(const QByteArray &csv);
/// Reads `--query-compute-apps`.
QList<GpuProcess> parseProcessTable(const QByteArray &csv);
/// Reads the MIG instances in what `-L` prints. They are numbered on from the last of `cards`.
QList<Gpu> parseInstances(const QByteArray &list, const QList<Gpu> &cards);
/// Reads `-q -x`.
SmiReadings parseSmiXml(const QByteArray &xml);

enum class DriverTrouble { Mismatch, NotLoaded, NotPermitted, NoCards, Other };
DriverTrouble driverTroubleOf(const QByteArray &output, int exitCode);
/// Why an nvidia-smi that printed `output` has listed no card.
Error driverFault(const QByteArray &output, int exitCode, const QString &hostName);

/// A name from a server as one short line.
QString tidyName(const QString &text);

} // namespace td
