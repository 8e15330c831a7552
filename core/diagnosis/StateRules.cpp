#include "core/diagnosis/Rules.h"

#include <csignal>

namespace td::diagnosis {
namespace {

constexpr int kSignalled = 128;
/// What Docker notes for a container that it finds dead when it starts.
constexpr int kFoundDead = 255;

QString timeText(const QDateTime &time)
{
    return time.toUTC().toString(u"yyyy-MM-dd HH:mm:ss 'UTC'");
}

QString resumeAdvice()
{
    return Tr::tr("Resume from the last checkpoint, on the run's Files tab.");
}

/// The last line that says so, unless the training went on after it.
QString lastWordsLike(const LogReading &log, const QRegularExpression &shape)
{
    for (qsizetype row = log.lines.size() - 1; row >= 0; --row) {
        const LogLine &line = log.lines[row];
        if (line.kind != LogLine::Kind::Frame && line.text.size() < kKiB &&
            line.text.contains(shape))
            return log.goesOnAfter(row) ? QString() : line.text.trimmed();
    }
    return {};
}

/// How a shell, a launcher or a data loader says that it, or its child, got a deadly signal.
QString signalLine(const LogReading &log)
{
    static const QRegularExpression shells(
        uR"(\A(?:Killed|Terminated|KeyboardInterrupt)\z|: +\d+ Killed )"_s);
    static const QRegularExpression launchers(
        uR"(Received \S+ death signal|SignalException: Process|failed \(exitcode: -(?:9|15)\)|)"
        uR"((?:return code = |terminated with (?:exit )?code )-(?:9|15)\b|)"
        uR"(is killed by signal: Killed|terminated with signal SIGKILL|exited on signal 9|)"
        uR"(died with <Signals.SIGKILL)"_s);
    // Before the end, a shell may be speaking of some helper that the command has ended itself.
    const QString last = log.lines.isEmpty() ? QString() : log.lines.last().text;
    return last.size() < kKiB && last.contains(shells) ? last : lastWordsLike(log, launchers);
}

bool endedBySignal(const Facts &facts)
{
    return QList{SIGHUP, SIGINT, SIGKILL, SIGTERM}.contains(facts.exitCode().value_or(0) -
                                                            kSignalled);
}

QList<TaskEvent> deadlyKills(const Facts &facts)
{
    QList<TaskEvent> kills = facts.events;
    kills.removeIf([](const TaskEvent &event) {
        return event.kind != TaskEvent::Kind::Kill ||
               !QList{SIGINT, SIGKILL, SIGTERM}.contains(event.signal);
    });
    return kills;
}

Finding limitReached(const Facts &facts)
{
    const qint64 limit = facts.container->memoryLimit;
    const qint64 total = facts.server.memory;
    Finding finding{
        Cause::MemoryLimit, true,
        limit > 0 ? Tr::tr("The container reached its memory limit of %1.").arg(sizeSpelling(limit))
                  : Tr::tr("The container reached its memory limit."),
        Tr::tr("Raise the limit, or use fewer data-loader workers and cache less. It "
               "counts the RAM of all processes and /dev/shm, however much the server "
               "has free.")};
    if (total > 0)
        finding.evidence.append(Tr::tr("The server has %1 of RAM.").arg(formatBytes(total)));
    const qint64 most = total > 0 ? total / kGiB * kGiB : kGiB * kGiB;
    if (const qint64 larger = std::min(std::max(2 * std::min(limit, most), kGiB), most);
        limit > 0 && larger > limit) {
        finding.fix = fixWith(facts, u"memory: "_s + sizeSpelling(larger),
                              [larger](Spec &spec) { spec.memory = larger; });
    }
    return finding;
}

std::optional<Finding> outOfMemory(const Facts &facts, const LogReading & /*log*/)
{
    const QString &kernel = facts.server.kernelOomLine;
    const bool dockerSaw =
        facts.container && (facts.container->oomKilled || facts.hasEvent(TaskEvent::Kind::Oom));
    if (!facts.container || (!dockerSaw && kernel.isEmpty()))
        return {};
    const bool hasNoLimit = facts.knowsLimits && facts.container->memoryLimit == 0;
    Finding finding = limitReached(facts);
    if (hasNoLimit || kernel.contains(u"global_oom")) {
        finding = {Cause::HostMemory, true,
                   Tr::tr("The server ran out of memory (RAM), and its kernel killed the run."),
                   Tr::tr("Use fewer data-loader workers and cache less, or wait until other jobs "
                          "there have ended. A higher limit for the container does not help.")};
        if (hasNoLimit)
            finding.evidence.append(Tr::tr("The container had no memory limit of its own."));
    }
    finding.evidence.prepend(
        !keepsContainers(facts.runtime) ? Tr::tr("The kernel counts an out-of-memory kill.")
        : dockerSaw ? Tr::tr("Docker reports an out-of-memory kill (OOMKilled).")
                    : kernel);
    if (facts.exitCode() == 0) {
        finding.severity = Severity::Warning;
        finding.summary += u' ' + Tr::tr("One of its processes was killed, and the rest went on.");
    }
    return finding;
}

std::optional<Finding> stoppedByUser(const Facts &facts, const LogReading &log)
{
    static const QRegularExpression forced(u"Unable to shutdown process .* forcefully exiting"_s);
    if (!facts.stopRequested)
        return {};
    const QString launchersWords = lastWordsLike(log, forced);
    Finding finding{Cause::Stopped,
                    true,
                    Tr::tr("You stopped the run."),
                    {},
                    {Tr::tr("The run's folder records a Stop.")}};
    finding.severity = Severity::Quiet;
    if (facts.exitCode() != kSignalled + SIGKILL && launchersWords.isEmpty())
        return finding;

    finding.severity = Severity::Warning;
    finding.summary = Tr::tr("You stopped the run, and the grace period ran out before it ended.");
    finding.remedy = Tr::tr("A checkpoint that it was writing may be incomplete. Give it a longer "
                            "grace, or have the code save and exit when it gets SIGTERM.");
    if (!launchersWords.isEmpty()) {
        finding.evidence.append(launchersWords);
    } else if (facts.spec) {
        constexpr int kMostOffered = 3600;
        const int grace = facts.spec->grace;
        const int longer = std::clamp(5 * grace, kDefaultGraceSeconds, kMostOffered);
        finding.evidence.append(Tr::tr("It had %1 s from SIGTERM to the kill.").arg(grace));
        if (longer > grace) {
            finding.fix = fixWith(facts, u"grace: %1"_s.arg(longer),
                                  [longer](Spec &spec) { spec.grace = longer; });
        }
    }
    return finding;
}

std::optional<Finding> finishedWell(const Facts &facts, const LogReading & /*log*/)
{
    if (facts.exitCode() != 0)
        return {};
    return Finding{.certain = true,
                   .summary = Tr::tr("The run finished without a fault."),
                   .severity = Severity::Quiet};
}

std::optional<Finding> killedThroughDocker(const Facts &facts, const LogReading & /*log*/)
{
    const QList<TaskEvent> kills = deadlyKills(facts);
    if (kills.isEmpty())
        return {};
    Finding finding{Cause::Killed, true,
                    kills.first().signal == SIGTERM
                        ? Tr::tr("Someone ended the run with “docker stop”, outside Traindock.")
                        : Tr::tr("Someone ended the run with “docker kill”."),
                    Tr::tr("Docker does not record who; ask those who share the server.") + u' ' +
                        resumeAdvice()};
    for (const TaskEvent &kill : kills) {
        finding.evidence.append(Tr::tr("Docker was asked to send it signal %1 at %2.")
                                    .arg(QString::number(kill.signal), timeText(kill.time)));
    }
    return finding;
}

std::optional<Finding> daemonRestarted(const Facts &facts, const LogReading &log)
{
    // Docker ends containers as it goes down, or notes their end once it is back.
    constexpr qint64 kLongestStart = 120;
    constexpr qint64 kLongestDowntime = 900;
    const QDateTime &back = facts.server.dockerStarted;
    const bool foundDead = facts.exitCode() == kFoundDead;
    if (!facts.container || !back.isValid() || back <= facts.container->started ||
        (!foundDead && !endedBySignal(facts) && signalLine(log).isEmpty()))
        return {};
    const qint64 gap = facts.container->finished.secsTo(back);
    if (gap < -kLongestStart || gap > kLongestDowntime)
        return {};
    const bool rebooted = facts.server.booted > facts.container->started;
    return Finding{
        Cause::DaemonRestart,
        foundDead && gap <= 0,
        rebooted ? Tr::tr("The server was restarted during the run.")
                 : Tr::tr("Docker was restarted during the run."),
        rebooted ? resumeAdvice()
                 : resumeAdvice() + u' ' +
                       Tr::tr("With “live-restore” in the server's daemon.json, containers outlast "
                              "a restart or upgrade of Docker."),
        {Tr::tr("The run ended at %1, and Docker started at %2.")
             .arg(timeText(facts.container->finished), timeText(back))}};
}

std::optional<Finding> killedBySignal(const Facts &facts, const LogReading &log)
{
    const QString line = signalLine(log);
    if (!endedBySignal(facts) && line.isEmpty())
        return {};
    Finding finding{Cause::Killed, false, Tr::tr("The run was killed by a signal from outside."),
                    Tr::tr("It may have been “docker stop”, “docker kill”, a restart of Docker or "
                           "the server's out-of-memory killer; “sudo dmesg -T” there shows the "
                           "last.") +
                        u' ' + resumeAdvice()};
    if (!keepsContainers(facts.runtime)) {
        finding.remedy = Tr::tr("It may have been a “kill”, a restart of the server, or its "
                                "out-of-memory killer.") +
                         u' ' + resumeAdvice();
    }
    if (!line.isEmpty())
        finding.evidence.append(line);
    if (facts.hasEvent(TaskEvent::Kind::Die)) {
        finding.evidence.append(Tr::tr("Docker's events show no stop or kill."));
        finding.remedy = Tr::tr("That leaves a “kill” on the server, or its out-of-memory killer, "
                                "which “sudo dmesg -T” there would show.") +
                         u' ' + resumeAdvice();
    }
    return finding;
}

} // namespace

const QList<StateRule> &stateRules()
{
    static const QList<StateRule> rules{endedByScheduler, outOfMemory,         stoppedByUser,
                                        finishedWell,     killedThroughDocker, daemonRestarted,
                                        killedBySignal};
    return rules;
}

} // namespace td::diagnosis
