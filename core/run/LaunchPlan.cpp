#include "core/run/LaunchPlan.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Units.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

const QString kHome = u"/home/traindock"_s;

QString workDirOf(const Image &image)
{
    return QDir::cleanPath(u'/' + image.workDir);
}

Result<QString> mountPoint(const QString &path, const Image &image)
{
    const QString workDir = workDirOf(image);
    QString target = QDir::cleanPath(QDir(workDir).absoluteFilePath(path));
    if (!isWithin(workDir, target) && !target.startsWith(u"/.."))
        return target;
    return Error{
        ErrorCode::InvalidInput,
        Tr::tr("A folder mounted at “%1” would hide the image's code in %2.").arg(path, workDir),
        Tr::tr("Use a folder of its own, such as “data” or “runs”.")};
}

Result<QString> commandOf(const LaunchFacts &facts)
{
    if (!facts.spec.command.isEmpty() || facts.spec.launcher != Launcher::None)
        return launcherCommand(facts.spec, int(facts.gpus.size()));
    const QStringList own = facts.image.entrypoint + facts.image.command;
    static const QRegularExpression idle(uR"(\A(.*/)?(sh|bash|python3?|.*entrypoint\.sh)?\z)"_s);
    if (own.size() <= 1 && idle.match(own.value(0)).hasMatch()) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("Neither the project nor its image says what to run."),
                     Tr::tr("Set the command, such as “python train.py”.")};
    }
    return Command().addAll(own).toShell();
}

void addEnvironment(Command &arguments, const LaunchFacts &facts, bool needsAccount)
{
    // Unbuffered, or a killed job leaves an empty log. With the signal going to the whole group,
    // Stop reaches the code even behind `cd x && python ...`.
    QList<Variable> variables{{u"PYTHONUNBUFFERED"_s, u"1"_s},
                              {u"TINI_KILL_PROCESS_GROUP"_s, u"1"_s}};
    if (facts.gpus.isEmpty()) // CUDA images ask for all GPUs where nvidia is the default runtime.
        variables.append({u"NVIDIA_VISIBLE_DEVICES"_s, u"void"_s});
    if (needsAccount && facts.image.environment.contains(u"HOME=/root"))
        variables.append({u"HOME"_s, kHome});
    for (const auto &[name, value] : variables + facts.spec.env) // The last one counts.
        arguments.add({"--env", name + u'=' + value});
}

RunRecord recordOf(const LaunchFacts &facts, const QString &command, const QString &user)
{
    return {.id = facts.runId,
            .name = facts.runName,
            .project = facts.spec.name,
            .owner = facts.account.user,
            .hostId = facts.account.hostId,
            .created = facts.now,
            .imageReference = facts.imageReference,
            .imageId = facts.image.id,
            .imageFingerprint = facts.image.fingerprint,
            .git = facts.git,
            .gpus = facts.gpus,
            .command = command,
            .containerUser = user,
            .dashboard = facts.spec.dashboard,
            .spec = specToJson(facts.spec)};
}

} // namespace

Result<QString> launcherCommand(const Spec &spec, int processes)
{
    if (spec.launcher == Launcher::None)
        return spec.command;
    static const QRegularExpression python(
        uR"((?:^|&&|;)\s*\K(python[0-9.]*)(?:\s+-u)?(?=\s+\S))"_s,
        QRegularExpression::MultilineOption);
    QRegularExpressionMatch last;
    for (const auto &match : python.globalMatch(spec.command))
        last = match;
    if (!last.hasMatch()) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("The launcher %1 needs a command like “python train.py”.")
                         .arg(kLauncherNames.name(spec.launcher)),
                     Tr::tr("Change the command, or choose no launcher and call it yourself.")};
    }
    const QString count = QString::number(std::max(processes, 1));
    QString launcher = u"torchrun --standalone --nproc_per_node="_s + count;
    if (spec.launcher == Launcher::TorchDistributedLaunch)
        launcher = last.captured(1) + u" -m torch.distributed.launch --nproc_per_node="_s + count;
    else if (spec.launcher == Launcher::Mpirun)
        launcher = u"mpirun --allow-run-as-root -n %1 %2"_s.arg(count, last.captured());
    return QString(spec.command).replace(last.capturedStart(), last.capturedLength(), launcher);
}

Result<LaunchPlan> planLaunch(const LaunchFacts &facts)
{
    const Spec &spec = facts.spec;
    TD_TRY(command, commandOf(facts));
    TD_TRY(outputs, mountPoint(spec.outputs, facts.image));

    // Under rootless Docker, the container's root already is the account.
    const bool rootIsMe = facts.engine.rootless || facts.account.uid == 0;
    const QString me = u"%1:%2"_s.arg(facts.account.uid).arg(facts.account.gid);
    LaunchPlan plan;
    plan.needsAccount = !rootIsMe && spec.user == ContainerUser::Me;
    plan.run = {recordOf(facts, command, plan.needsAccount ? me : u"0:0"_s),
                facts.account.runRoot + u'/' + facts.runId};

    Command &arguments = plan.createArguments;
    arguments.addAll(plan.run.identityOptions(ContainerRole::Training));
    arguments.add({"--init", "--stop-signal", "TERM", "--stop-timeout",
                   QString::number(kStopGraceSeconds), "--user", plan.run.record.containerUser});
    if (!facts.gpus.isEmpty()) // Docker reads this as CSV, so the quotes belong to the argument.
        arguments.add({"--gpus", u"\"device=%1\""_s.arg(joinNumbers(facts.gpus, u","))});
    arguments.add({"--shm-size", sizeSpelling(spec.shm.value_or(kDefaultShm))});
    if (spec.memory)
        arguments.add({"--memory", sizeSpelling(*spec.memory)});
    addEnvironment(arguments, facts, plan.needsAccount);

    arguments.add({"--mount", bindMount(plan.run.outputsFolder(), outputs, false)});
    for (qsizetype index = 0; index < spec.datasets.size(); ++index) {
        TD_TRY(target, mountPoint(spec.datasets[index].at, facts.image));
        if (isWithin(outputs, target)) {
            return Error{
                ErrorCode::InvalidInput,
                Tr::tr("The outputs folder %1 lies in the dataset at %2, which is read-only.")
                    .arg(outputs, target),
                Tr::tr("Give each dataset, and the outputs, a folder of its own.")};
        }
        arguments.add({"--mount", bindMount(facts.datasetSources.at(index), target, true)});
    }

    // With a trap, the shell waits for the code to save instead of dying at once.
    QString script = u"trap 'exit 143' TERM\n"_s;
    if (!rootIsMe && spec.user == ContainerUser::Root) {
        const QString handOver = Command{"chown", "-hR", me, outputs}.toShell();
        script += Command{"trap", handOver, "EXIT"}.toShell() + u'\n';
    }
    Image image = facts.image;
    if (spec.command.isEmpty())
        image.entrypoint.clear(); // It is part of the command already.
    arguments.addAll(shellInImage(image, facts.imageReference, script + command).arguments());
    return plan;
}

QList<TarItem> accountFiles(const QByteArray &imagePasswd, const Account &account,
                            const QString &workDir)
{
    QByteArrayList lines = imagePasswd.split('\n');
    lines.removeAll(QByteArray());
    const bool known = std::ranges::any_of(lines, [&](const QByteArray &line) {
        return line.split(':').value(2) == QByteArray::number(account.uid);
    });
    if (!known) {
        lines.append(u"%1:x:%2:%3::%4:/bin/sh"_s
                         .arg(QString(account.user).remove(u':'), QString::number(account.uid),
                              QString::number(account.gid), kHome)
                         .toUtf8());
    }
    QList<TarItem> items{{u"etc/passwd"_s, lines.join('\n') + '\n', 0644},
                         {u"root"_s, {}, 0755},
                         {kHome.mid(1), {}, 0755, account.uid, account.gid}};
    if (const QString folder = QDir::cleanPath(u'/' + workDir).mid(1); !folder.isEmpty())
        items.append({folder, {}, 0755, account.uid, account.gid});
    return items;
}

Command shellInImage(const Image &image, const QString &reference, const QString &script)
{
    static const QRegularExpression wrapper(uR"(entrypoint|\b(tini|dumb-init|conda run)\b)"_s);
    const bool passesOn =
        image.entrypoint.join(u' ').contains(wrapper) &&
        image.entrypoint.filter(QRegularExpression(uR"(\.py\z|\A-c\z)"_s)).isEmpty();
    if (passesOn)
        return {reference, "sh", "-c", script};
    return {"--entrypoint", "sh", reference, "-c", script};
}

} // namespace td
