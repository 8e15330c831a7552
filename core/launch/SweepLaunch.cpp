#include "core/launch/SweepLaunch.h"

#include "core/base/Concurrent.h"
#include "core/launch/Placement.h"
#include "core/plan/RunName.h"
#include "core/plan/SweepPlan.h"
#include "core/project/Trials.h"
#include "core/run/RunFolder.h"
#include "core/run/Workers.h"

#include "core/run/SweepArrays.h"
#include <list>
#include <numeric>

namespace td {
namespace {

Result<> createWorkers(const Staged &staged, const SweepPlan &plan, const QString &folder,
                       const Context &context)
{
    Machine &server = *staged.servers.first();
    TD_TRY(scheduler, server.scheduler(context));
    // All are made now, also those for trials that may be added later.
    std::list<Concurrent<QString>> creations;
    for (Workload worker : plan.workers) {
        worker.secrets = staged.secrets;
        creations.emplace_back(
            context, [=](const Context &own) { return scheduler->create(worker, {}, own); });
    }
    if (const QStringList trees = staged.facts.first().codeTrees(); !trees.isEmpty()) {
        const Command list = Command::script(Script::load("sweep-code"), {folder}).addAll(trees);
        TD_TRY(exit, server.host().run(list, context));
        if (!exit.ok())
            return runFolderUnwritable(list, exit, folder, server);
    }
    for (Concurrent<QString> &creation : creations)
        TD_CHECK(creation.wait());
    return context.checkStop();
}

Result<> startFirstWorkers(Machine &server, const SweepPlan &plan, const QString &sweep,
                           const Context &context)
{
    if (const Workload &first = plan.workers.first(); first.job) {
        Task pattern;
        pattern.labels = first.labels;
        return submitArrays(server, sweep, {{0, pattern}}, plan.trials.size(), context);
    }
    QList<int> needed(std::min(plan.workers.size(), plan.trials.size()));
    std::iota(needed.begin(), needed.end(), 1);
    return startWorkers(server, sweep, needed, context);
}

/// Until the workers start, a failure or a cancel leaves nothing behind.
Result<QList<Run>> submitSweep(const Staged &staged, const SweepOrder &order,
                               const Context &context)
{
    Machine &server = *staged.servers.first();
    LaunchFacts facts = staged.facts.first();
    facts.now = QDateTime::currentDateTimeUtc();
    const QString folder = facts.account.runRoot + u'/' + order.id;
    TD_TRY(plan, planSweep(facts, order));
    TD_TRY(platform, server.platform(context));
    if (plan.trial) {
        plan.trial->secrets = staged.secrets;
        plan.files.append(
            {kTrialScript, platform.scripts->runtime().script(*plan.trial).toUtf8(), 0644});
    }
    TD_TRY(reservation, Reservation::make(server, order.id, order.name, plan.files, context));

    const Result<> created = createWorkers(staged, plan, folder, context);
    const Result<> started = created ? startFirstWorkers(server, plan, order.id, context) : created;
    if (started) {
        reservation.commit(context);
        return plan.trials;
    }
    if (!created || !mayPass(started.error())) { // Otherwise they may well be running.
        for (const Workload &worker : std::as_const(plan.workers))
            std::ignore = platform.scheduler->remove(worker.name, context);
        std::ignore = deleteRunFolder(server, folder, context.uncancellable());
    }
    return started.error();
}

QString queuedText(const SweepOrder &order, const Staged &staged)
{
    const Spec &spec = staged.facts.first().spec;
    const QString text =
        Tr::tr("Queued %1 trials of %2 on %3.")
            .arg(QString::number(order.trials.size()), order.name, staged.servers.first()->name());
    return spec.code.isEmpty()
               ? text + u' ' + Tr::tr("Only what they write to %1 is kept.").arg(spec.outputs)
               : text;
}

} // namespace

Result<QueuedSweep> launchSweep(LaunchRequest request, int atOnce, Machine &desktop,
                                const QList<Machine *> &servers, const Context &context)
{
    const Spec &spec = request.project.spec;
    request.isSweep = true;
    TD_TRY(trials, trialsOf(spec));
    TD_TRY(places, placeRuns(servers, spec.gpus, trials.size(), context));
    QMap<qsizetype, QList<NumberedTrial>> shares;
    for (qsizetype index = 0; index < trials.size(); ++index)
        shares[places[index]].append({int(index + 1), trials[index]});

    // Every server is made ready first, so that a fault on one starts nothing on another.
    QMap<qsizetype, Staged> stages;
    QList<Machine *> used;
    for (const qsizetype index : shares.keys()) {
        TD_TRY(staged, stage(request, desktop, {servers[index]}, context));
        stages.insert(index, staged);
        used.append(servers[index]);
    }

    const TimedStep launching(Step::Launch, context);
    for (QStringList takenNames;;) {
        TD_TRY(name, chooseRunName(request.runName, spec.name + u"-sweep"_s, Purpose::Train, used,
                                   takenNames, context));
        QueuedSweep queued{slug(name, u"sweep"_s) + u'-' + request.idEnding, name,
                           QList<QList<Run>>(servers.size())};
        QStringList sentences;
        for (const auto &[index, staged] : stages.asKeyValueRange()) {
            // Servers may share a home, so each has a folder of its own.
            const SweepOrder order{sentences.isEmpty() ? queued.id : sweepPartId(queued.id, index),
                                   name, shares[index], atOnce, staged.gpuNeed.namesCards};
            const Result<QList<Run>> runs = submitSweep(staged, order, context);
            if (!runs) {
                queued.shortfall = runs.error();
                break;
            }
            queued.trials[index] = *runs;
            sentences.append(queuedText(order, staged));
        }
        if (!sentences.isEmpty()) {
            if (auto &shortfall = queued.shortfall)
                shortfall->message.prepend(Tr::tr("Not all trials of %1 were queued.").arg(name) +
                                           u' ');
            launching.finish(sentences.join(u' '));
            return queued;
        }
        const Error error = queued.shortfall.value_or(Error());
        if (error.reason != Reason::NameTaken || error.subject != name)
            return error;
        takenNames.append(name);
    }
}

} // namespace td
