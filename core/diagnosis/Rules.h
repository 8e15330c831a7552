#pragma once

#include "core/diagnosis/Facts.h"
#include "core/diagnosis/Finding.h"
#include "core/diagnosis/LogReading.h"

#include <QRegularExpression>

namespace td::diagnosis {

/// A line that gives a fault away. It has to be the fault's own message, not a mention of it.
struct Sign
{
    /// `words` are in the line as they are. `shape` has to match too, and captures its subject.
    Sign(const char *literal, const char *pattern = "")
        : words(QString::fromUtf8(literal)), shape(QString::fromUtf8(pattern))
    {}

    QString words;
    QRegularExpression shape;
};

/// A sign that was found.
struct Clue
{
    const Facts &facts;
    const LogReading &log;
    qsizetype row;
    QString subject; ///< Such as the missing file; may be empty.

    [[nodiscard]] const QString &line() const { return log.lines[row].text; }
};

struct LogRule
{
    enum class Role {
        Fatal,     ///< Counts only where the log ends.
        Lingering, ///< May also be printed long before the end that it leads to.
        Echo,      ///< Often follows from another fault, which then is the finding.
    };

    Role role;
    /// Gives nothing if the other facts speak against it. The line is added as evidence.
    std::optional<Finding> (*judge)(const Clue &);
    QList<Sign> signs;
};

/// The first that applies is the finding.
const QList<LogRule> &logRules();

/// These go by the container's state and events, and come before the log's rules.
using StateRule = std::optional<Finding> (*)(const Facts &, const LogReading &);
const QList<StateRule> &stateRules();

/// The run's settings after `edit`, if they are known.
std::optional<Fix> fixWith(const Facts &facts, const QString &change,
                           const std::function<void(Spec &)> &edit);

// The judges of logRules().
namespace judge {
using OptionalFinding = std::optional<Finding>;
OptionalFinding sharedMemory(const Clue &clue);
OptionalFinding busError(const Clue &clue);
OptionalFinding noSpace(const Clue &clue);
OptionalFinding refusedMemory(const Clue &clue);
OptionalFinding commandNotFound(const Clue &clue);
OptionalFinding missingModule(const Clue &clue);
OptionalFinding missingFile(const Clue &clue);
OptionalFinding missingMount(const Clue &clue);
OptionalFinding readOnly(const Clue &clue);
OptionalFinding notPermitted(const Clue &clue);
OptionalFinding download(const Clue &clue);
OptionalFinding portInUse(const Clue &clue);
OptionalFinding cpuArchitecture(const Clue &clue);
OptionalFinding crash(const Clue &clue);

OptionalFinding gpuMemory(const Clue &clue);
OptionalFinding noGpuSupport(const Clue &clue);
OptionalFinding gpuAccessLost(const Clue &clue);
OptionalFinding gpuDriver(const Clue &clue);
OptionalFinding oldDriver(const Clue &clue);
OptionalFinding gpuArchitecture(const Clue &clue);
OptionalFinding noGpu(const Clue &clue);
OptionalFinding duplicateGpu(const Clue &clue);
OptionalFinding nccl(const Clue &clue);
OptionalFinding peerLost(const Clue &clue);
OptionalFinding localRank(const Clue &clue);
} // namespace judge

} // namespace td::diagnosis
