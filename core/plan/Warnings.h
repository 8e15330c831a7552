#pragma once

#include "core/base/Context.h"

namespace td {

/// Whether a warning says that the run may well be in vain, so that the user should decide.
bool holdsLaunch(const Error &warning);

/// The warnings that the user has seen, and has chosen to run in spite of.
class OverruledWarnings
{
public:
    void add(const Error &warning) { m_keys.append({warning.reason, warning.subject}); }
    [[nodiscard]] bool covers(const Error &warning) const
    {
        return m_keys.contains(std::pair(warning.reason, warning.subject));
    }

private:
    // Sizes and process IDs in the text change from one launch to the next, and so may its
    // language.
    QList<std::pair<Reason, QString>> m_keys;
};

/// Passes all reports on, and notes the warnings that hold a launch.
class WarningCollector final : public Reporter
{
public:
    /// With nothing for `overruled`, no warning holds the launch.
    WarningCollector(Reporter &inner, std::optional<OverruledWarnings> overruled)
        : m_inner(inner), m_overruled(std::move(overruled))
    {}

    /// Fails with a Warning if there is one that the user has not overruled.
    Result<> hold() const;

    void step(Step step) override { m_inner.step(step); }
    void stepDone(const StepSummary &summary) override { m_inner.stepDone(summary); }
    void status(const QString &text) override { m_inner.status(text); }
    void outcome(const QString &text) override { m_inner.outcome(text); }
    void command(const QString &machine, const Command &command) override
    {
        m_inner.command(machine, command);
    }
    void output(const QByteArray &bytes) override { m_inner.output(bytes); }
    void bytes(ByteProgress progress) override { m_inner.bytes(progress); }
    void warning(const Error &warning) override;
    void interrupted(const Error &cause) override { m_inner.interrupted(cause); }

private:
    Reporter &m_inner;
    std::optional<OverruledWarnings> m_overruled;
    QStringList m_open;
};

} // namespace td
