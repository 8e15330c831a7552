#pragma once

#include "core/base/KeyedLines.h"
#include "core/gpu/Gpu.h"

/// What a run uses while it runs, and advice from that.
namespace td::usage {

struct Usage
{
    qint64 used = 0;
    qint64 size = 0;

    [[nodiscard]] qint64 free() const { return size - used; }
    [[nodiscard]] double share() const { return size > 0 ? double(used) / double(size) : 0; }
    [[nodiscard]] QString toText() const;
};

struct DatasetPlace
{
    QString path;       ///< In the container.
    QString filesystem; ///< As /proc/mounts names its type.
};

/// One moment of a container. What cannot be read is empty.
struct Reading
{
    double time = 0; ///< Seconds since the container started.
    std::optional<qint64> cpuMicroseconds = {};
    std::optional<double> cores = {}; ///< In use since the reading before.
    /// Without the file cache, which the kernel drops before it kills. The size is the limit, or
    /// else the server's RAM.
    std::optional<Usage> memory = {};
    std::optional<Usage> shm = {};
    std::optional<Usage> outputs = {}; ///< The whole disk that they are on, like the next.
    std::optional<Usage> overlay = {};
    QList<DatasetPlace> datasets = {};
    QList<Gpu> gpus = {}; ///< The run's own.
};

/// Runs in the container with the outputs folder as $1. It answers each line of its input with
/// lines that end in kEndOfReading, and ends with its input.
extern const char *const kSampler;
constexpr const char *kEndOfReading = "\nend\n";

/// `datasets` are paths in the container. Leaves the time, the cores and the GPUs to the caller.
Reading parseReading(const KeyedLines &said, qint64 memoryLimit, const QStringList &datasets);

} // namespace td::usage
