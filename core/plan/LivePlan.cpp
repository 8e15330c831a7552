#include "core/plan/LivePlan.h"

#include "core/project/Blanks.h"
#include "core/project/Parameters.h"
#include "core/snapshot/SnapshotStore.h"
#include "core/snapshot/SourceFiles.h"

namespace td {
namespace {

Json launcherToJson(const LaunchFacts &facts, const QString &checkpoint)
{
    return {{"processes", facts.gpus.count},
            {"torch", facts.tools.torch.toString()},
            {"hasTorchrun", facts.tools.hasTorchrun},
            {"hasOtherMpi", facts.tools.hasOtherMpi},
            {"takesDashRank", facts.tools.takesDashRank},
            {"port", facts.rendezvous.port},
            {"isLeftToScript", facts.rendezvous.isLeftToScript},
            {"checkpoint", checkpoint}};
}

TarItem agentSettings(const Run &run, const LaunchFacts &facts)
{
    Json suffixes = Json::array();
    for (const QByteArray &suffix : sourceSuffixes())
        suffixes.push_back(suffix.toStdString());
    const Json settings{{"idleSeconds", facts.live.idleSeconds},
                        {"grace", std::max(facts.spec.grace - 1, 1)},
                        {"suffixes", suffixes},
                        {"largestSource", kLargestSource},
                        {"mountPoints", run.record.code.value_or(RunCode()).mountPoints}};
    return {u"scripts/live/live.json"_s, jsonText(settings), 0644};
}

} // namespace

void addLiveAgent(LaunchPlan &plan, const LaunchFacts &facts, const QString &checkpoint)
{
    Workload &workload = plan.workload;
    const auto mount = [&workload](const QString &source, const QString &name) {
        workload.mounts.append({source, kOwnMounts + name, true});
        return kOwnMounts + name;
    };
    workload.env.append(
        {{u"TRAINDOCK_SCRIPTS"_s, kScriptsFolder}, {u"TRAINDOCK_STATE"_s, kStateFolder}});
    if (facts.code) {
        const QString manifest =
            snapshotStoreOf(facts.account) + u"/manifests/"_s + facts.code->snapshot.id();
        workload.env.append({u"TRAINDOCK_MANIFEST"_s, mount(manifest, u"manifest"_s)});
    }
    if (!facts.layout.hasPython && !facts.engine.isHost()) {
        mount(u"/usr"_s, u"server/usr"_s);
        mount(u"/lib"_s, u"server/lib"_s);
    }

    LiveRecord &live = plan.run.record.live.emplace();
    live.launcher = launcherToJson(facts, checkpoint);
    if (const auto &debugged = facts.live.debugged) {
        const RunRecord &record = debugged->run.record;
        live = {record.id, record.name, record.live ? record.live->commandPurpose : record.purpose,
                !record.code && facts.code, live.launcher};
        if (const OutputsMount outputs = debugged->run.outputsMount(); facts.isBesideDebugged) {
            const QString top = mount(outputs.source, u"debugged"_s);
            workload.env.append({u"TRAINDOCK_DEBUGGED"_s,
                                 outputs.below.isEmpty() ? top : top + u'/' + outputs.below});
        }
    }

    plan.files += pythonFiles(u"live"_s);
    plan.files.append(agentSettings(plan.run, facts));
    plan.files.append({u"scripts/live-start.sh"_s, Script::load("live-start").text.toUtf8(), 0644});
}

Result<QString> liveCommand(const RunRecord &live, const Spec &spec)
{
    TD_CHECK(checkNoBlanks(spec.command));
    if (spec.command.isEmpty() && !live.command.isEmpty())
        return live.command;
    if (spec.command.isEmpty())
        return noCommand();
    const Json facts = live.live.value_or(LiveRecord()).launcher;
    const LauncherTools tools{QVersionNumber::fromString(textOf(member(facts, "torch"))),
                              isTrue(member(facts, "hasTorchrun")),
                              isTrue(member(facts, "hasOtherMpi")),
                              isTrue(member(facts, "takesDashRank"))};
    const Rendezvous rendezvous{.port = quint16(numberOf(member(facts, "port"))),
                                .isLeftToScript = isTrue(member(facts, "isLeftToScript"))};
    TD_TRY(command,
           launcherCommand(spec, int(numberOf(member(facts, "processes"))), tools, rendezvous));
    MarkWords words = wordsOfMarks(spec.params);
    if (const QString checkpoint = textOf(member(facts, "checkpoint")); !checkpoint.isEmpty())
        words.insert(kCheckpointMark, joinShellWords({checkpoint}));
    return fillIn(command, words);
}

} // namespace td
