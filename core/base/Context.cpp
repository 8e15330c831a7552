#include "core/base/Context.h"

#include "core/base/Log.h"
#include "core/base/Units.h"

#include <QLocale>

namespace td {

QString stepTitle(Step step)
{
    switch (step) {
    case Step::Check:
        return Tr::tr("Check");
    case Step::Build:
        return Tr::tr("Build");
    case Step::Ship:
        return Tr::tr("Ship");
    case Step::Data:
        return Tr::tr("Data");
    case Step::Launch:
        return Tr::tr("Launch");
    case Step::Dashboard:
        return Tr::tr("Dashboard");
    }
    return {};
}

void Reporter::interrupted(const Error &cause)
{
    status(Tr::tr("%1 Reconnecting…").arg(cause.message));
}

Reporter &Reporter::silent()
{
    static Reporter reporter;
    return reporter;
}

QString StepSummary::tookText() const
{
    if (took >= std::chrono::minutes(1))
        return formatDuration(std::chrono::duration_cast<std::chrono::seconds>(took));
    return Tr::tr("%1 s").arg(QLocale().toString(double(took.count()) / 1000, 'f', 1));
}

Context Context::withDeadline(Milliseconds limit) const
{
    const auto limited = std::make_shared<const Deadline>(stop, limit);
    return {limited->token(), report, prompter, priority, limited};
}

Context Context::uncancellable() const
{
    return Context{{}, report, nullptr, priority}.withDeadline(std::chrono::minutes(5));
}

Context Context::reportingTo(Reporter &reporter) const
{
    return {stop, &reporter, prompter, priority, deadline};
}

Context Context::withoutPrompts() const
{
    return {stop, report, nullptr, priority, deadline};
}

Result<> Context::checkStop() const
{
    if (hasTimedOut()) {
        return Error{ErrorCode::TimedOut, Tr::tr("A command did not end in time."),
                     Tr::tr("Check the load of the computer that it ran on, and try again.")};
    }
    if (stop.stop_requested())
        return Error::cancelled();
    return {};
}

TimedStep::TimedStep(Step step, const Context &context) : m_step(step), m_report(*context.report)
{
    m_report.step(step);
}

void TimedStep::finish(const QString &text) const
{
    const StepSummary summary{m_step, text,
                              std::chrono::duration_cast<Milliseconds>(Clock::now() - m_began)};
    qCInfo(launchLog).noquote() << text << summary.tookText();
    m_report.stepDone(summary);
}

} // namespace td
