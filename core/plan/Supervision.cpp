#include "core/plan/Supervision.h"

#include "core/base/Files.h"
#include "core/runtime/Labels.h"

#include <QDir>

namespace td {
namespace {

QString scriptOf(const QList<CommandHooks> &hooks, const QString &command)
{
    // With a trap, the shell waits for the code to save instead of dying at once.
    QStringList lines{u"trap 'exit 143' TERM"_s};
    QStringList endings;
    for (const CommandHooks &hook : hooks) {
        lines.append(hook.before.trimmed());
        endings.prepend(hook.atExit.trimmed());
    }
    lines.removeAll(QString());
    endings.removeAll(QString());
    if (!endings.isEmpty())
        lines.insert(1, Command{"trap", endings.join(u'\n'), "EXIT"}.toShell());
    return (lines << command).join(u'\n');
}

} // namespace

RunScripts supervise(Workload &workload, const Run &run, const Spec &spec,
                     const Supervision &supervision)
{
    // Giving a file of an overlay to its owner would copy it, so only what was written is given.
    // Without a container, only such a path of Traindock's own leads to the outputs.
    QString outputs = run.record.outputsAt;
    const bool isHost = run.record.runtime == RuntimeKind::Host;
    if (isHost ||
        (!supervision.outputsOwner.isEmpty() && run.outputsFolder() == run.workingFolder())) {
        outputs = u"/traindock/written"_s;
        workload.mounts.append({run.outputsFolder(), outputs});
    }
    Command command{"sh",          kScriptsFolder + u"/supervisor.sh"_s,
                    "--outputs",   outputs,
                    "--grace",     QString::number(spec.grace),
                    "--log-limit", QString::number(spec.logLimit.value_or(kDefaultLogLimit))};
    if (!spec.secrets.isEmpty())
        command.add({"--secrets", spec.secrets.join(u' ')});
    if (!supervision.outputsOwner.isEmpty())
        command.add({"--owner", supervision.outputsOwner});
    if (!supervision.entrypoint.isEmpty())
        command.add({"--through", Command().addAll(supervision.entrypoint).toShell()});
    if (spec.time)
        command.add({"--time", QString::number(*spec.time)});
    if (spec.retries > 0)
        command.add({"--retries", QString::number(spec.retries), "--results",
                     isHost ? outputs : run.record.outputsAt});

    const QStringList claim = gpuClaimOptions(supervision.gpus).arguments();
    if (!claim.isEmpty()) {
        workload.mounts.append({kMarksVolume, kMarksFolder, false, Bind::Kind::Volume});
        // It is not sticky, because any run clears away dead marks and opens the FIFOs of others.
        workload.folders.append({kMarksFolder, 0777});
    }
    if (supervision.gpus.waits)
        workload.labels.insert(label::kWantedGpus, QString::number(supervision.gpus.count));

    RunScripts scripts{scriptOf(supervision.hooks, supervision.command)};
    if (!supervision.retryCommand.isEmpty())
        scripts.resume = scriptOf(supervision.hooks, supervision.retryCommand);
    if (supervision.isWorker && !keepsContainers(run.record.runtime))
        command.add({"--state", kStateFolder});
    if (!supervision.isWorker) {
        if (!scripts.resume.isEmpty())
            command.add({"--resume", scripts.resume});
        command.add({"--state", kStateFolder}).addAll(claim).add({"--", scripts.command});
    }
    workload.command = command;
    workload.grace = spec.grace;
    workload.mounts.append({run.folder + u"/scripts"_s, kScriptsFolder, true});
    workload.mounts.append({run.stateFolder(), kStateFolder});
    return scripts;
}

QList<TarItem> pythonFiles(const QString &folder)
{
    QList<TarItem> files{{u"scripts/"_s + folder, {}, 0755}};
    for (const QFileInfo &file : QDir(u":/scripts/"_s + folder).entryInfoList(QDir::Files)) {
        files.append({u"scripts/%1/%2"_s.arg(folder, file.fileName()),
                      readSmallFile(file.filePath(), kMiB).value_or(QByteArray()), 0644});
    }
    return files;
}

QList<TarItem> supervisorFiles(const Spec &spec)
{
    QList<TarItem> files{{u"scripts"_s, {}, 0755}};
    const auto add = [&files](const Script &script) {
        files.append({u"scripts/"_s + script.fileName, script.text.toUtf8(), 0644});
    };
    add(Script::load("supervisor"));
    if (spec.cache)
        add(Script::load("dataset-cache"));
    files += pythonFiles(u"python"_s);
    return files;
}

QStringList supervisorTools(const Spec &spec)
{
    QString tools = u"cat chmod date dd grep head mkdir mkfifo rm sed sleep stat tail tee tr"_s;
    if (!spec.secrets.isEmpty())
        tools += u" awk";
    if (spec.retries > 0)
        tools += u" find sort";
    if (!spec.sweep.isEmpty())
        tools += u" cp find ln mv rmdir setsid";
    return tools.split(u' ');
}

Command gpuClaimOptions(const GpuAllocation &gpus)
{
    QStringList cards;
    for (qsizetype card = 0; card < gpus.indexes.size(); ++card) {
        if (!gpus.uuids.value(card).isEmpty())
            cards.append(QString::number(gpus.indexes[card]) + u'=' + gpus.uuids[card]);
    }
    if (cards.isEmpty())
        return {};
    const QString claim = gpus.waits      ? u"wait %1"_s.arg(gpus.count)
                          : gpus.isPicked ? u"hold"_s
                                          : u"share"_s;
    return {"--marks", kMarksFolder, "--claim", claim, "--cards", cards.join(u' ')};
}

CommandHooks datasetCacheHooks(bool hasHostNetwork)
{
    const QString script = kScriptsFolder + u"/dataset-cache.sh"_s;
    QStringList lines;
    // Runs on the host's network share its loopback. MindSpore's client reads this variable too.
    if (hasHostNetwork)
        lines.append(uR"sh(export MS_CACHE_PORT="${MS_CACHE_PORT:-$(sh %1 free-port)}")sh"_s);
    lines.append(u"SESSION_ID=$(sh %1 start) || exit; export SESSION_ID"_s);
    return {lines.join(u'\n').arg(script), u"sh %1 stop"_s.arg(script)};
}

} // namespace td
