#include "core/plan/ScriptPlan.h"

#include "core/base/Files.h"
#include "core/base/Text.h"

#include "core/base/ShellWords.h"
#include <QRegularExpression>

namespace td {
namespace {

/// It changes with the command, and with the files of dependencies and those that it names.
QString setupKeyOf(const LaunchFacts &facts)
{
    static const QRegularExpression dependencies(
        uR"((\A|/)((requirements|constraints)[^/]*\.(txt|in)|requirements/[^/]+|pyproject\.toml|)"
        uR"(setup\.(py|cfg)|environment\.ya?ml|uv\.lock|poetry\.lock|Pipfile(\.lock)?)\z)"_s);
    static const QRegularExpression separator(uR"([\s"';&|=<>()]+(?:\./)?)"_s);
    const QStringList named = (u' ' + facts.spec.setup).split(separator);
    QByteArray inputs = facts.spec.setup.toUtf8();
    for (const SnapshotEntry &entry :
         facts.code ? facts.code->snapshot.entries() : SnapshotEntries()) {
        const QString path = QString::fromUtf8(entry.path);
        if (entry.isFile() && (named.contains(path) || path.contains(dependencies)))
            inputs += '\0' + entry.path + '\0' + entry.digest();
    }
    return sha256Hex(inputs);
}

CommandHooks setupHooks(const LaunchFacts &facts)
{
    static const QRegularExpression installsItself(
        uR"(\binstall\b[^;&|\n]*\s["']?\.(?:[\s\["';&]|\z)|setup\.py (?:install|develop))"_s);
    // All projects share one stamp for an environment, since each may undo what another installed.
    const QString environment =
        (QStringList{facts.account.hostId, facts.choice.environment} + facts.choice.modules)
            .join(u'\n');
    const Command arguments{facts.account.ownFolder(u"setup"_s) + u'/' +
                                sha256Hex(environment.toUtf8()).left(16),
                            setupKeyOf(facts), facts.spec.setup};
    QString lines = uR"(sh "$TRAINDOCK_SCRIPTS/setup.sh" %1 || exit)"_s.arg(arguments.toShell());
    // What it has installed is the code of an earlier run, which this run's own has to hide.
    if (facts.spec.setup.contains(installsItself))
        lines += u'\n' + uR"(export PYTHONPATH="$PWD/src:$PWD${PYTHONPATH:+:$PYTHONPATH}")"_s;
    return {lines};
}

bool hasSetup(const LaunchFacts &facts)
{
    return facts.engine.isHost() && !facts.spec.setup.isEmpty();
}

Result<> checkHostMounts(const Workload &workload)
{
    const auto isMoved = [&workload](const QString &path) {
        return std::ranges::any_of(workload.env, [&path](const Variable &variable) {
            return variable.value.startsWith(kOwnHome) && isWithin(path, variable.value);
        });
    };
    for (const Bind &bind : workload.mounts) {
        const bool isInHome = bind.target != kOwnHome && isWithin(bind.target, kOwnHome);
        if (isInHome ? isMoved(bind.target)
                     : bind.target.startsWith(kOwnMounts) || bind.target == bind.source ||
                           isWithin(bind.target, workload.workDir))
            continue;
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("Without a container, nothing can be put at %1.")
                         .arg(isInHome ? u'~' + bind.target.mid(kOwnHome.size()) : bind.target),
                     Tr::tr("Give it a place inside the project, such as “data”, and use that "
                            "relative path in the code.")};
    }
    return {};
}

Result<> checkApptainerMounts(const Workload &workload)
{
    static const QRegularExpression separator(u"[,:]"_s);
    for (const Bind &bind : workload.mounts) {
        for (const QString &path : {bind.source, bind.target}) {
            if (path.contains(separator)) {
                return Error{
                    ErrorCode::InvalidInput,
                    Tr::tr("Apptainer cannot mount %1, which has a comma or a colon.").arg(path),
                    Tr::tr("Rename that folder, or use a link to it.")};
            }
        }
    }
    return {};
}

JobRequest jobRequestOf(const LaunchPlan &plan, const Spec &spec, const LaunchFacts &facts)
{
    constexpr int kTimeForEnding = 15;
    constexpr int kEarliestWarning = 65535;
    // A warning that is due before the job has begun would end it at once.
    const int lead = std::min({spec.grace + kTimeForEnding, kEarliestWarning,
                               jobMinutes(spec).value_or(kEarliestWarning) * 60 / 2});
    return {QStringList{u"--job-name="_s + facts.runId.section(u'/', 0, 0)} +
                resourceOptions(spec, facts.gpus.count, facts.job) +
                QStringList{u"--signal=B:USR1@%1"_s.arg(lead),
                            spec.retries > 0 ? u"--requeue"_s : u"--no-requeue"_s},
            plan.run.folder + u"/scripts/slurm-job.sh"_s, spec.retries};
}

QStringList ignoredKeys(const Spec &spec, const Engine &engine)
{
    const bool isBare = !keepsContainers(engine.kind);
    const std::pair<SpecKey, bool> settings[] = {
        {SpecKey::Memory, spec.memory && !engine.limitsMemory},
        {SpecKey::Cpus, spec.cpus && !engine.limitsMemory},
        {SpecKey::Shm, isBare && spec.shm},
        {SpecKey::Network, isBare && spec.network == Network::None},
        {SpecKey::User, isBare && spec.user == ContainerUser::Root},
        {SpecKey::WorkDir, engine.isHost() && !spec.workDir.isEmpty()},
        {SpecKey::Extra, isBare && !spec.extra.isEmpty()},
        {SpecKey::Ports, engine.hasSlurm() && !spec.ports.isEmpty()},
        {SpecKey::Dashboard, isBare && spec.dashboard == DashboardKind::MindInsight}};
    QStringList keys;
    for (const auto &[key, isIgnored] : settings) {
        if (isIgnored)
            keys.append(kSpecKeyNames.name(key));
    }
    return keys;
}

} // namespace

CommandHooks environmentHooks(const LaunchFacts &facts)
{
    if (hasSetup(facts))
        return setupHooks(facts);
    if (facts.engine.kind != RuntimeKind::Apptainer || facts.layout.home.isEmpty())
        return {};
    // The image's home is read-only, so the run's own gets links to what a build puts there.
    return {
        uR"(for td_name in .cache .config .keras .local nltk_data; do cp -Rsn %1/$td_name "$HOME"; done 2>/dev/null)"_s
            .arg(joinShellWords({facts.layout.home}))};
}

Result<> fitToScript(LaunchPlan &plan, const Spec &spec, const LaunchFacts &facts)
{
    Workload &workload = plan.workload;
    workload.image = facts.image.id;
    workload.folder = plan.run.folder;
    workload.network = Network::Host;
    const auto addScript = [&plan](const char *name) {
        const Script script = Script::load(name);
        plan.files.append({u"scripts/"_s + script.fileName, script.text.toUtf8(), 0644});
    };
    if (hasSetup(facts)) {
        workload.env.append({u"TRAINDOCK_SCRIPTS"_s, kScriptsFolder});
        addScript("setup");
    }
    if (facts.engine.hasSlurm()) {
        workload.job = jobRequestOf(plan, spec, facts);
        workload.gpus.areInherited = true;
        addScript("slurm-job");
    }
    if (spec.dashboard == DashboardKind::MindInsight)
        plan.run.record.dashboard = DashboardKind::None;
    if (!facts.engine.isHost())
        return checkApptainerMounts(workload);
    if (spec.cache) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("MindSpore's dataset cache needs a container."),
                     Tr::tr("Switch the project's dataset cache off, or choose another server.")};
    }
    return checkHostMounts(workload);
}

QStringList settingsThatDiffer(const Spec &spec, const Engine &engine)
{
    QStringList sentences;
    if (engine.isHost()) {
        sentences.append(Tr::tr("The code runs with the server's own Python and all your rights "
                                "there, and the image is not used."));
        if (std::ranges::any_of(spec.datasets, std::not_fn(&Mount::writable)))
            sentences.append(
                Tr::tr("Datasets are links, so nothing keeps the code from changing them."));
    }
    if (engine.hasSlurm() && spec.gpus.kind == GpuRequest::Kind::Devices)
        sentences.append(Tr::tr("Slurm chooses the GPUs, so only their number counts."));
    if (const QStringList keys = ignoredKeys(spec, engine); !keys.isEmpty())
        sentences.append(Tr::tr("These settings cannot apply here: %1.").arg(keys.join(u", ")));
    return sentences;
}

} // namespace td
