#pragma once

#include "core/base/KeyedLines.h"
#include "core/gpu/Gpu.h"

#include <QDateTime>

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
    double time = 0; ///< Seconds since the command began.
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

/// What resources-live.sh ends each reading with.
constexpr const char *kEndOfReading = "\nend\n";

/// `datasets` are paths in the container. It leaves the time and the cores to the caller.
Reading parseReading(const KeyedLines &said, qint64 memoryLimit, const QStringList &datasets);
void deriveCores(Reading &reading, const Reading &before);
/// Reads the file state/resources, in which the supervisor writes a line for each sample.
QList<Reading> parseHistory(const QByteArray &text, const QDateTime &began, qint64 memoryLimit);

} // namespace td::usage
