#include "core/plan/CodePlan.h"

#include "core/base/Files.h"
#include "core/run/RunCode.h"
#include "core/snapshot/SnapshotStore.h"

namespace td {
namespace {

void addWorkingFolder(LaunchPlan &plan, RunCode &code, const LaunchFacts &facts)
{
    const Run &run = plan.run;
    QStringList folders{u"project"_s};
    for (const Bind &bind : std::as_const(plan.workload.mounts)) {
        if (!isWithin(bind.target, code.at))
            continue;
        code.mountPoints.append(bind.target.mid(code.at.size() + 1));
        // The engine would make the folders above a mount as root.
        for (int depth = 0; depth < code.mountPoints.last().count(u'/'); ++depth)
            folders.append(u"project/"_s + code.mountPoints.last().section(u'/', 0, depth));
    }
    Bind bind{run.workingFolder(), code.at};
    if (code.isOverlay) {
        bind = {bind.source,         bind.target,       false,
                Bind::Kind::Overlay, facts.codeTrees(), run.folder + u"/overlay"_s};
        folders.append(u"overlay"_s);
    }
    plan.workload.mounts.prepend(bind);
    folders.removeDuplicates();
    for (const QString &folder : std::as_const(folders))
        plan.files.append({folder, {}, 0777});
}

} // namespace

void addSnapshots(LaunchPlan &plan, const LaunchFacts &facts)
{
    QByteArray needed;
    std::optional<RunCode> &code = plan.run.record.code;
    if (facts.code && code) {
        addWorkingFolder(plan, *code, facts);
        needed += "code " + code->snapshot.toLatin1() + '\n';
        if (!facts.code->patch.isEmpty())
            plan.files.append({kPatchFile, facts.code->patch, 0600});
        if (!facts.code->imageFiles.isEmpty())
            plan.files.append({kImageFilesFile, facts.code->imageFiles.join('\n') + '\n', 0666});
    }
    const QString trees = snapshotTree(snapshotStoreOf(facts.account), {});
    QStringList sources = facts.codeTrees() + facts.datasetSources;
    for (const PretrainedFacts &item : facts.pretrained)
        sources.append(item.tree);
    for (const QString &source : std::as_const(sources)) {
        if (source.startsWith(trees) && isSnapshotId(source.mid(trees.size())))
            needed += "tree " + source.mid(trees.size()).toLatin1() + '\n';
    }
    if (!needed.isEmpty())
        plan.files.append({u"snapshots"_s, needed, 0666});
}

} // namespace td
