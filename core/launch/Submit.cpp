#include "core/launch/Submit.h"

#include "core/base/Concurrent.h"
#include "core/plan/Rendezvous.h"
#include "core/plan/RunName.h"
#include "core/run/Ports.h"
#include "core/run/RunActions.h"
#include "core/run/RunFolder.h"
#include "core/run/RunList.h"

#include <QRandomGenerator>
#include <list>
#include <ranges>

namespace td {
namespace {

Result<> copyCode(Machine &server, const Run &run, const QStringList &trees, const Context &context)
{
    const Command command = Command::script(Script::load("run-code"), {run.folder}).addAll(trees);
    context.report->command(server.name(), command);
    TD_TRY(exit, server.host().run(command, context));
    return exit.ok() ? Result<>() : runFolderUnwritable(command, exit, run.folder, server);
}

/// One try at making a run. Whatever it has made is removed by rollBack().
class Submission
{
public:
    Submission(const Staged &staged, QList<LaunchFacts> facts, const Context &context)
        : m_staged(staged), m_facts(std::move(facts)), m_context(context)
    {}

    /// Makes each part's folder and task. False if another launch has taken the same GPUs
    /// meanwhile.
    Result<bool> create(bool picksGpusAgain)
    {
        for (qsizetype rank = 0; rank < m_facts.size(); ++rank) {
            if (picksGpusAgain) { // The checks have already given any warning.
                TD_TRY(gpus,
                       allocateGpus(*m_staged.servers[rank], m_staged.gpuNeed, m_context.quiet()));
                m_facts[rank].gpus = gpus;
            }
            TD_TRY(isAlone, createPart(*m_staged.servers[rank], m_facts[rank]));
            if (!isAlone)
                return false;
        }
        return true;
    }

    Result<> start()
    {
        const LaunchFacts &facts = m_facts.first();
        if (facts.checkpoint && facts.inheritsOutputs()) {
            const Part &first = m_parts.front();
            TD_CHECK(inheritOutputs(first.server, *facts.checkpoint, first.run,
                                    facts.code.value_or(CodeFacts()).snapshot, m_context));
            if (first.run.isLive())
                TD_CHECK(noteInherited(first.server, first.run, m_context));
            for (const Part &part : m_parts | std::views::drop(1))
                TD_CHECK(relayOutputs(first.server, first.run, part.server, part.run, m_context));
        }
        for (Part &part : m_parts) {
            TD_TRY(scheduler, part.server.scheduler(m_context));
            const bool isFirst = &part == &m_parts.front();
            const Result<> started = scheduler->start(
                part.run.training->id, isFirst ? m_context : m_context.uncancellable());
            // If the answer was lost, a single run may well be training. Parts of a group cannot
            // train without each other.
            m_mayHaveStarted = !started && mayPass(started.error()) && m_parts.size() == 1;
            TD_CHECK(started);
            part.run.training->state = TaskState::Running;
            if (part.run.record.job)
                part.run.training->job = SlurmJob{.isPending = true};
            part.run.training->started = QDateTime::currentDateTimeUtc();
        }
        return {};
    }

    QList<Run> commit()
    {
        QList<Run> runs;
        for (Part &part : m_parts) {
            runs.append(part.run);
            const RunRecord &record = part.run.record;
            if (part.reservation.commit(m_context) && !record.waitsForGpus &&
                record.ports.isEmpty())
                continue;
            // The run has started, whether or not the server can still be asked about it.
            runs.last() =
                refreshRun(part.server, part.run, m_context.uncancellable()).value_or(part.run);
            if (runs.last().stopRequested) // Someone has stopped it while it was being launched.
                std::ignore = stopRun(part.server, runs.last(), m_context.uncancellable());
        }
        return runs;
    }

    void rollBack()
    {
        if (m_mayHaveStarted)
            return;
        for (const Part &part : m_parts) {
            // What cannot be removed now counts as abandoned, and the next launch clears it.
            const Result<> deleted = deleteRun(part.server, part.run, m_context.uncancellable());
            if (!deleted && !mayPass(deleted.error()))
                m_context.report->warning(deleted.error());
        }
    }

private:
    struct Part
    {
        Machine &server;
        Run run;
        Reservation reservation;
    };

    Result<bool> createPart(Machine &server, LaunchFacts &facts)
    {
        facts.now = QDateTime::currentDateTimeUtc();
        TD_TRY(plan, planLaunch(facts));
        plan.workload.secrets = m_staged.secrets;
        TD_TRY(scheduler, server.scheduler(m_context));
        TD_CHECK(m_context.checkStop());

        TD_TRY(reservation,
               Reservation::make(server, plan.run, facts.runName, plan.files, m_context));
        Part &part = m_parts.emplace_back(Part{server, plan.run, std::move(reservation)});
        if (facts.code && !facts.code->isOverlay)
            TD_CHECK(copyCode(server, plan.run, facts.codeTrees(), m_context));
        std::optional<Concurrent<bool>> checking;
        const auto checkOthers = [&](const QString &visible) {
            part.reservation.askAboutStop();
            checking.emplace(m_context, [&, visible](const Context &own) {
                return isSoleClaimant(server, facts.gpus, visible, own);
            });
        };
        TD_TRY(task, scheduler->create(plan.workload, checkOthers, m_context));
        part.run.hasFolder = true;
        part.run.training.emplace().id = task;
        part.run.training->imageId = facts.image.id;
        return checking->wait();
    }

    const Staged &m_staged;
    QList<LaunchFacts> m_facts;
    const Context &m_context;
    std::list<Part> m_parts;
    bool m_mayHaveStarted = false;
};

/// Each run needs ports of its own, and those that were free at the checks may no longer be.
Result<QList<LaunchFacts>> factsWithPorts(const Staged &staged, const Context &context)
{
    QList<LaunchFacts> facts = staged.facts;
    if (facts.first().rendezvous.port != 0) {
        TD_TRY(meetings, arrangeRendezvous(staged.servers, context));
        for (qsizetype rank = 0; rank < facts.size(); ++rank)
            facts[rank].rendezvous = meetings[rank];
    }
    if (facts.first().spec.dashboard != DashboardKind::None) {
        TD_TRY(port, chooseFreePort(*staged.servers.first(), context));
        facts.first().dashboardPort = port;
    }
    return facts;
}

QString startedText(const Run &run, const QString &server)
{
    const QString &name = run.record.name;
    if (run.record.group)
        return Tr::tr("Started %1 on %2.").arg(name, run.record.group->servers.join(u", "));
    if (run.record.job)
        return Tr::tr("Submitted %1 to Slurm on %2.").arg(name, server);
    if (run.record.waitsForGpus && !run.takenGpus)
        return Tr::tr("%1 waits on %2 until GPUs are free.").arg(name, server);
    return run.gpus().isEmpty() ? Tr::tr("Started %1 on %2.").arg(name, server)
                                : Tr::tr("Started %1 on %2, with GPU %3.")
                                      .arg(name, server, joinNumbers(run.gpus(), u", "));
}

} // namespace

Result<QList<Run>> submit(const Staged &staged, const Trial &trial, const Context &context)
{
    const TimedStep launching(Step::Launch, context);
    const QString server = staged.servers.first()->name();
    // Should another launch have been quicker all the same, that shows below.
    const bool areChecksFresh =
        trial.isAlone && Clock::now() - staged.checkedAt < std::chrono::seconds(2);
    TD_TRY(facts, areChecksFresh ? staged.facts : factsWithPorts(staged, context));
    QStringList takenNames;
    for (int attempt = 1;; ++attempt) {
        const bool asksAgain = !areChecksFresh || attempt > 1;
        TD_TRY(name, !asksAgain
                         ? staged.facts.first().runName
                         : chooseRunName(trial.name, facts.first().spec.name, facts.first().purpose,
                                         staged.servers, takenNames, context));
        nameParts(facts, staged.servers, name, trial.idEnding);
        context.report->status(Tr::tr("Starting %1 on %2…").arg(name, server));

        Submission submission(staged, facts, context);
        const Result<bool> created = submission.create(asksAgain);
        const Result<> started = created && *created ? submission.start() : Result<>();
        if (created && *created && started) {
            const QList<Run> runs = submission.commit();
            launching.finish(startedText(runs.first(), server));
            return runs;
        }

        submission.rollBack();
        TD_CHECK(started);
        if (created) {
            // Both launches may have stepped back, so each pauses for a time of its own.
            const int pause = QRandomGenerator::global()->bounded(500 * std::min(attempt, 10));
            TD_CHECK(sleepFor(Milliseconds(pause), context.stop));
        } else if (created.error().reason == Reason::NameTaken && created.error().subject == name) {
            takenNames.append(name);
        } else {
            return created.error();
        }
    }
}

} // namespace td
