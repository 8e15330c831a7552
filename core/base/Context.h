#pragma once

#include "core/base/Command.h"
#include "core/base/Deadline.h"
#include "core/base/Prompter.h"
#include "core/base/Result.h"

#include <memory>

namespace td {

/// The steps of Run, in order.
enum class Step { Check, Build, Ship, Data, Launch, Dashboard };

QString stepTitle(Step step);

/// What a step has done, in one plain sentence.
struct StepSummary
{
    Step step = Step::Check;
    QString text;
    Milliseconds took = {};

    /// For example "0.4 s".
    [[nodiscard]] QString tookText() const;
};

struct ByteProgress
{
    qint64 done = 0;
    qint64 total = 0;
};

/// Where a workflow says what it is doing. Called on the workflow's thread; the base class
/// ignores everything.
class Reporter
{
public:
    virtual ~Reporter() = default;
    virtual void step(Step /*step*/) {}
    virtual void stepDone(const StepSummary & /*summary*/) {}
    /// One sentence on what goes on now. It ends any byte progress.
    virtual void status(const QString & /*text*/) {}
    /// A status that is worth keeping in sight: what a step has achieved.
    virtual void outcome(const QString &text) { status(text); }
    virtual void command(const QString & /*machine*/, const Command & /*command*/) {}
    virtual void output(const QByteArray & /*bytes*/) {}
    virtual void bytes(ByteProgress /*progress*/) {}
    virtual void warning(const Error & /*warning*/) {}
    /// Long-lived work has nothing to do for now.
    virtual void resting() {}
    /// Long-lived work has lost its link, and will take up again by itself.
    virtual void interrupted(const Error &cause);

    static Reporter &silent();
};

/// Keeps the last bytes of the output that it is given, and ignores all else.
class OutputTail final : public Reporter
{
public:
    explicit OutputTail(qsizetype limit) : m_limit(limit) {}
    void output(const QByteArray &bytes) override { m_bytes = (m_bytes + bytes).right(m_limit); }
    [[nodiscard]] const QByteArray &kept() const { return m_bytes; }

private:
    qsizetype m_limit;
    QByteArray m_bytes;
};

/// Who goes first when a server allows no more commands at once.
enum class Priority { User, Background };

/// What every blocking call is given: a way to be stopped, to report and to ask.
struct Context
{
    std::stop_token stop = {};
    Reporter *report = &Reporter::silent();
    Prompter *prompter = nullptr; ///< Null for work that must not ask.
    Priority priority = Priority::User;
    std::shared_ptr<const Deadline> deadline = {}; ///< If there is one, `stop` is its token.

    /// Stops after `limit` too. Commands then fail with TimedOut.
    [[nodiscard]] Context withDeadline(Milliseconds limit) const;
    /// For short steps that must not be left half done, and for cleaning up after a cancel. It ends
    /// only at a deadline of a few minutes, which counts from this call.
    [[nodiscard]] Context uncancellable() const;
    [[nodiscard]] Context reportingTo(Reporter &reporter) const;
    [[nodiscard]] Context quiet() const { return reportingTo(Reporter::silent()); }
    [[nodiscard]] Context withoutPrompts() const;

    [[nodiscard]] bool hasTimedOut() const { return deadline && deadline->hasPassed(); }
    Result<> checkStop() const;
};

/// Reports the start of a step, and later what it has done and how long that took.
class TimedStep
{
public:
    TimedStep(Step step, const Context &context);
    void finish(const QString &text) const;

private:
    Step m_step;
    Reporter &m_report;
    Clock::time_point m_began = Clock::now();
};

} // namespace td
