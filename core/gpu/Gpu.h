#pragma once

#include "core/base/EnumNames.h"

#include "core/slurm/ClusterStatus.h"
#include <QVersionNumber>

namespace td {

// An idle card may still drive a display. gpu-wait.sh has the same two limits.
constexpr int kMostIdleMebibytes = 1024;
constexpr int kMostIdleLoad = 10;

/// A container, or a process outside any, that uses a card or has asked for it. A text that is not
/// known is empty.
struct GpuHolder
{
    QString person = {};
    bool isGuess = false; ///< The person is only the owner of a folder that the container mounts.
    QString container = {};
    QString run = {};
    QString program = {};
    QList<qint64> pids = {}; ///< Empty if it has only asked for the card so far.
    std::optional<qint64> memory = {};

    [[nodiscard]] QString who() const;
    /// The run, else the container, else the process.
    [[nodiscard]] QString what() const;
    [[nodiscard]] QString toText() const;
};

enum class GpuState { Idle, Busy, Mig, Unknown, Lost };
constexpr EnumNames<GpuState, 5> kGpuStateNames{{"idle", "busy", "mig", "unknown", "lost"}};

QString gpuStateTitle(GpuState state);

/// A reading that the driver cannot give is empty, never zero.
struct Gpu
{
    int index = 0;
    QString name = {};
    std::optional<qint64> memoryUsed = {};
    std::optional<qint64> memoryTotal = {};
    std::optional<int> load = {};        ///< Percent.
    std::optional<int> temperature = {}; ///< Celsius.
    std::optional<double> power = {};    ///< Watts, like the next.
    std::optional<double> powerLimit = {};
    QString uuid = {}; ///< Only letters, digits and hyphens.
    QString driver = {};
    bool hasMig = false;
    bool isLost = false;
    QList<GpuHolder> holders = {};
    QVersionNumber capability = {}; ///< Its compute capability; null if that is not known.
    bool sharesMemory = false;      ///< It uses the computer's, and has no readings of its own.
    /// CARD:DEVICE if this is a MIG instance. Instances are numbered on from the last card.
    QString instance = {};
    QString awaitedBy = {}; ///< A run in the queue that may take it, and comes before a new one.

    [[nodiscard]] GpuState state() const;
    /// Whether it would show that it is idle, once it is. A MIG instance, and a card that shares
    /// memory, are judged by their holders.
    [[nodiscard]] bool canBeIdle() const;
    /// Its holders, or else what there is to say about its state.
    [[nodiscard]] QString occupancy() const;

    // Each gives a dash for an unknown reading.
    [[nodiscard]] QString loadText() const;
    [[nodiscard]] QString memoryText() const;
    [[nodiscard]] QString temperatureText() const;
    [[nodiscard]] QString powerText() const;
};

/// A run whose container is up, and has not got its GPUs yet.
struct GpuWaiter
{
    GpuHolder holder;
    int count = 0;
};

/// A server's GPUs at one moment.
struct GpuStatus
{
    QList<Gpu> gpus = {};
    QList<GpuWaiter> waiters = {};
    /// Without Docker's word, only processes count as holders, and containers have no names.
    bool knowsContainers = false;
    std::optional<ClusterStatus> cluster = {}; ///< With Slurm it has this, and no cards.

    [[nodiscard]] QString driver() const;
    /// For example "3 of 4 idle".
    [[nodiscard]] QString summary() const;
    /// What the cards do not show: the runs that wait, and what could not be found out.
    [[nodiscard]] QStringList notes() const;
};

} // namespace td
