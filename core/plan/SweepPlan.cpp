#include "core/plan/SweepPlan.h"

#include "core/plan/Supervision.h"
#include "core/project/Trials.h"
#include "core/run/RunCode.h"
#include <QDir>

namespace td {
namespace {

const QString kTrialsFolder = u"/traindock/trials"_s;

int workerCount(const LaunchFacts &facts, const SweepOrder &order)
{
    constexpr int kMostWorkers = 32;
    // On the server's own network, trials would want the same ports.
    if (facts.spec.network == Network::Host && keepsContainers(facts.engine.kind))
        return 1;
    if (facts.gpus.count == 0)
        return std::clamp(order.atOnce, 1, kMostWorkers);
    const int fit = int(facts.gpus.indexes.size()) / facts.gpus.count;
    return std::min({fit, order.atOnce > 0 ? order.atOnce : fit, kMostWorkers});
}

/// A command that picks its cards by number has to see only its own. Idle ones are given out first.
GpuAllocation cardsOfWorker(GpuAllocation gpus, int number)
{
    std::ranges::stable_partition(gpus.cards,
                                  [](const Gpu &gpu) { return gpu.state() == GpuState::Idle; });
    gpus.cards = gpus.cards.mid(qsizetype(number - 1) * gpus.count, gpus.count);
    gpus.indexes.clear();
    gpus.uuids.clear();
    for (const Gpu &gpu : std::as_const(gpus.cards)) {
        gpus.indexes.append(gpu.index);
        gpus.uuids.append(gpu.uuid);
    }
    return gpus;
}

/// The engine would make these as root, and the snapshot could then not be copied into them.
QList<TarItem> mountPointsInCode(const LaunchPlan &plan, const LaunchFacts &facts)
{
    QList<TarItem> items;
    const RunCode code = plan.run.record.code.value_or(RunCode());
    for (const QString &point : code.mountPoints) {
        if (const SnapshotEntry *entry = findEntry(facts.code->snapshot.entries(), point.toUtf8()))
            items.append({u"project/"_s + point,
                          entry->isFile() ? std::optional(QByteArray("")) : std::nullopt, 0777});
    }
    return items;
}

void nameWorker(Workload &worker, const Workload &trial, const SweepOrder &order, int number)
{
    worker.name = workerName(order.id, number);
    worker.labels = trial.labels;
    worker.labels.insert(label::kRun, order.id);
    worker.labels.insert(label::kRole, kRoleNames.name(ContainerRole::Worker));
    worker.labels.insert(label::kWorker, QString::number(number));
}

Workload workerOf(const LaunchPlan &plan, const LaunchFacts &facts, const SweepOrder &order,
                  int number)
{
    Workload worker = plan.workload;
    nameWorker(worker, plan.workload, order, number);
    worker.mounts.append({u"%1/%2/trials"_s.arg(facts.account.runRoot, order.id), kTrialsFolder});

    Command command{"sh",       kScriptsFolder + u"/sweep-worker.sh"_s,
                    "--trials", kTrialsFolder,
                    "--number", QString::number(number),
                    "--state",  kStateFolder,
                    "--alone",  "yes"};
    QStringList trees;
    for (const QString &tree : facts.codeTrees()) {
        trees.append(u"/traindock/code/%1"_s.arg(trees.size()));
        worker.mounts.append({tree, trees.last(), true});
    }
    if (facts.code)
        command.add({"--project", facts.workDir(), "--trees", trees.join(u' ')});
    if (!facts.spec.outputs.isEmpty())
        command.add({"--outputs", plan.run.record.outputsAt});
    if (facts.spec.user == ContainerUser::Root && !facts.engine.rootless)
        command.add({"--owner", u"%1:%2"_s.arg(facts.account.uid).arg(facts.account.gid)});
    worker.command = command.addAll(gpuClaimOptions(facts.gpus).arguments())
                         .add({"--"})
                         .addAll(worker.command.arguments());
    return worker;
}

bool isForWholeSweep(const TarItem &file)
{
    return QStringList{u"snapshots"_s, kPatchFile, kImageFilesFile}.contains(file.path);
}

TarItem workerScript()
{
    return {u"scripts/sweep-worker.sh"_s, Script::load("sweep-worker").text.toUtf8(), 0644};
}

Result<SweepRecord> planContainerWorkers(SweepPlan &sweep, LaunchFacts facts,
                                         const SweepOrder &order)
{
    const GpuAllocation gpus = facts.gpus;
    SweepRecord record;
    const int count = workerCount(facts, order);
    for (int number = 1; number <= count; ++number) {
        const QString folder = u"workers/%1"_s.arg(number);
        facts.runId = order.id + u'/' + folder;
        if (order.namesCards)
            facts.gpus = cardsOfWorker(gpus, number);
        TD_TRY(plan, planLaunch(facts));
        record = {plan.run.record, plan.scripts};
        sweep.workers.append(workerOf(plan, facts, order, number));

        QList<TarItem> files = plan.files + mountPointsInCode(plan, facts);
        files << workerScript() << TarItem{u"state"_s, {}, 0755};
        if (!facts.spec.outputs.isEmpty())
            files.append({u"outputs"_s, {}, 0777});
        for (TarItem &file : files) {
            const bool isSweeps = isForWholeSweep(file);
            if (!isSweeps)
                file.path.prepend(folder + u'/');
            if (!isSweeps || number == 1)
                sweep.files.append(file);
        }
    }
    return record;
}

/// It runs on the host itself, and starts the trial's script for each trial.
Workload scriptWorkerOf(const Workload &trial, const LaunchFacts &facts, const SweepOrder &order,
                        int number)
{
    const QString folder = facts.account.runRoot + u'/' + order.id;
    const QString state = u"%1/workers/%2/state"_s.arg(folder).arg(number);
    QStringList trees;
    for (const QString &tree :
         facts.codeTrees()) // The option takes no spaces, and these have none.
        trees.append(QDir(folder).relativeFilePath(tree));
    Command command{"sh",       folder + u"/scripts/sweep-worker.sh"_s,
                    "--trials", folder + u"/trials"_s,
                    "--number", QString::number(number),
                    "--state",  state,
                    "--mounts", "no",
                    "--trees",  trees.join(u' ')};
    const QStringList claim = gpuClaimOptions(facts.gpus).arguments();
    Workload worker{{}, command.addAll(claim).add({"--", "sh", folder + u'/' + kTrialScript})};
    nameWorker(worker, trial, order, number);
    worker.workDir = worker.folder = folder;
    worker.mounts = {{state, kStateFolder}};
    if (!claim.isEmpty())
        worker.mounts.append({kMarksVolume, kMarksFolder, false, Bind::Kind::Volume});
    worker.limits = trial.limits;
    worker.gpus = trial.gpus;
    worker.job = trial.job;
    if (worker.job) {
        worker.job->starter = folder + u"/scripts/slurm-job.sh"_s;
        worker.labels.insert(label::kAtOnce, QString::number(order.atOnce));
    }
    return worker;
}

Result<SweepRecord> planScriptWorkers(SweepPlan &sweep, LaunchFacts facts, const SweepOrder &order)
{
    facts.runId = order.id + u"/trials/any"_s;
    TD_TRY(plan, planLaunch(facts));
    // On a cluster, worker 0 stands for all jobs of its arrays.
    const bool isJob = plan.workload.job.has_value();
    for (int number = isJob ? 0 : 1; number <= (isJob ? 0 : workerCount(facts, order)); ++number) {
        sweep.workers.append(scriptWorkerOf(plan.workload, facts, order, number));
        sweep.files.append({u"workers/%1/state"_s.arg(number), {}, 0755});
    }
    std::ranges::copy_if(plan.files, std::back_inserter(sweep.files), [](const TarItem &file) {
        return isForWholeSweep(file) || file.path.startsWith(u"scripts");
    });
    sweep.files.append(workerScript());

    Workload &trial = sweep.trial.emplace(plan.workload);
    trial.gpus.areInherited = true;
    trial.mounts.removeIf([](const Bind &bind) { return bind.target == kMarksFolder; });
    std::ranges::find(trial.mounts, kScriptsFolder, &Bind::target)->source =
        u"%1/%2/scripts"_s.arg(facts.account.runRoot, order.id);
    return SweepRecord{plan.run.record, plan.scripts};
}

} // namespace

Result<SweepPlan> planSweep(LaunchFacts facts, const SweepOrder &order)
{
    if (facts.rendezvous.nodes > 1) {
        return Error{ErrorCode::InvalidInput, Tr::tr("A sweep's trials run on one node each."),
                     Tr::tr("Set the job's number of nodes to 1, or start single runs.")};
    }
    facts.spec = withoutSweep(facts.spec);
    facts.isWorker = true;
    facts.runName = order.name;
    facts.dashboardPort = 0;
    if (facts.code)
        facts.code->isOverlay = false; // Its upper folder could not be emptied for the next trial.

    SweepPlan sweep;
    TD_TRY(record, keepsContainers(facts.engine.kind) ? planContainerWorkers(sweep, facts, order)
                                                      : planScriptWorkers(sweep, facts, order));
    for (TarItem &file : sweep.files) {
        for (const QString &tree : file.path == u"snapshots" ? facts.codeTrees() : QStringList())
            file.contents->append("kept " + tree.section(u'/', -1).toLatin1() + '\n');
    }
    record.run.id = order.id;
    record.run.gpus = facts.gpus.indexes;
    sweep.files += QList<TarItem>{{u"sweep.json"_s, jsonText(sweepRecordToJson(record)), 0666},
                                  {u"trials/.running"_s, {}, 0777},
                                  {u"trials/.first"_s, QByteArray(""), 0666}};
    for (const NumberedTrial &trial : order.trials) {
        sweep.trials.append(trialOf(record, facts.account.runRoot + u'/' + order.id, trial,
                                    kFirstRank + trial.number));
        sweep.trials.last().queue.place = int(sweep.trials.size());
        sweep.files += trialFiles(record, sweep.trials.last());
    }
    return sweep;
}

} // namespace td
