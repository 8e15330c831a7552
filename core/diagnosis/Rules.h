#pragma once

#include "core/diagnosis/Facts.h"
#include "core/diagnosis/Finding.h"
#include "core/diagnosis/LogReading.h"

#include <QRegularExpression>

#include <variant>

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

/// How far back from a sign a judge looks.
constexpr qsizetype kNearbyLines = 200;

/// A sign that was found.
struct Clue
{
    const Facts &facts;
    const LogReading &log;
    qsizetype row;
    QString subject; ///< Such as the missing file; may be empty.

    [[nodiscard]] const QString &line() const { return log.lines[row].text; }
    /// That line and at most `count` before it, in their order.
    [[nodiscard]] QStringList linesUpTo(qsizetype count) const;
};

/// What a rule says if no other fact has a bearing on it. The texts are not translated yet.
struct Wording
{
    enum class Certainty { Certain, Likely };

    const char *summary = ""; ///< %1 stands for the sign's subject.
    const char *remedy = "";
    QList<Variable> variables = {}; ///< The remedy as a setting.
    Certainty certainty = Certainty::Certain;
};

struct LogRule
{
    enum class Role {
        Fatal,     ///< Counts only where the log ends.
        Lingering, ///< May also be printed long before the end that it leads to.
        Echo,      ///< Often follows from another fault, which then is the finding.
    };
    /// Gives nothing if the other facts speak against it, and may find another cause.
    using Judge = std::optional<Finding> (*)(const Clue &);

    Cause cause;
    Role role;
    const char *sample; ///< A last line that has to give this cause. The tests try each.
    QList<Sign> signs;
    std::variant<Wording, Judge> outcome;

    [[nodiscard]] std::optional<Finding> apply(const Clue &clue) const;
};

/// The first that applies is the finding.
const QList<LogRule> &logRules();

/// These go by the container's state and events, and come before the log's rules.
using StateRule = std::optional<Finding> (*)(const Facts &, const LogReading &);
const QList<StateRule> &stateRules();

/// The first of them: a time limit, and all that Slurm does to a job.
std::optional<Finding> endedByScheduler(const Facts &facts, const LogReading &log);

/// The run's settings after `edit`, if they are known.
std::optional<Fix> fixWith(const Facts &facts, const QString &change,
                           const std::function<void(Spec &)> &edit);

/// The same with these variables set. Nothing if the run had them already.
std::optional<Fix> fixWithVariables(const Facts &facts, const QList<Variable> &variables);

// The judges of logRules().
namespace judge {
using OptionalFinding = std::optional<Finding>;
OptionalFinding sharedMemory(const Clue &clue);
OptionalFinding busError(const Clue &clue);
OptionalFinding noSpace(const Clue &clue);
OptionalFinding failedSave(const Clue &clue);
OptionalFinding commandNotFound(const Clue &clue);
OptionalFinding missingModule(const Clue &clue);
OptionalFinding missingFile(const Clue &clue);
OptionalFinding readOnly(const Clue &clue);
OptionalFinding notPermitted(const Clue &clue);
OptionalFinding download(const Clue &clue);
OptionalFinding portInUse(const Clue &clue);
OptionalFinding crash(const Clue &clue);

OptionalFinding numpyVersion(const Clue &clue);
OptionalFinding undefinedSymbol(const Clue &clue);
OptionalFinding gatedModel(const Clue &clue);
OptionalFinding noThreads(const Clue &clue);
OptionalFinding proxy(const Clue &clue);

OptionalFinding cudaError(const Clue &clue);
OptionalFinding gpuMemory(const Clue &clue);
OptionalFinding gpuAccessLost(const Clue &clue);
OptionalFinding gpuDriver(const Clue &clue);
OptionalFinding oldDriver(const Clue &clue);
OptionalFinding noGpu(const Clue &clue);
OptionalFinding duplicateGpu(const Clue &clue);
OptionalFinding nccl(const Clue &clue);
OptionalFinding localRank(const Clue &clue);
} // namespace judge

} // namespace td::diagnosis
