#include "core/run/Run.h"

#include "core/snapshot/Snapshot.h"

#include <QRegularExpression>

namespace td {
namespace {

QList<int> numbersOf(const Json &array)
{
    QList<int> numbers;
    for (const Json &number : array)
        numbers.append(int(numberOf(number)));
    return numbers;
}

std::optional<Checkpoint> checkpointOf(const Json &json)
{
    if (!json.is_object())
        return {};
    return Checkpoint{textOf(member(json, "run")), textOf(member(json, "path")),
                      numberOf(member(json, "modified")), isTrue(member(json, "moved"))};
}

std::optional<Group> groupOf(const Json &json)
{
    if (!json.is_object())
        return {};
    return Group{textOf(member(json, "id")), int(numberOf(member(json, "rank"))),
                 textsOf(member(json, "servers"))};
}

std::optional<RunCode> runCodeOf(const Json &json)
{
    const QString snapshot = textOf(member(json, "snapshot"));
    if (!isSnapshotId(snapshot))
        return {};
    return RunCode{snapshot, textOf(member(json, "at")), isTrue(member(json, "holdsResults")),
                   isTrue(member(json, "isOverlay")), textsOf(member(json, "mountPoints"))};
}

} // namespace

QString TrialOf::wholeSweep() const
{
    static const QRegularExpression part(uR"(-part\d+\z)"_s);
    return QString(sweep).remove(part);
}

QString sweepPartId(const QString &sweep, qsizetype server)
{
    return u"%1-part%2"_s.arg(sweep).arg(server);
}

Json recordToJson(const RunRecord &record)
{
    Json adopted;
    if (const auto &other = record.adopted)
        adopted = {{"container", other->container}, {"logs", other->logs}};
    Json checkpoint;
    if (const auto &used = record.checkpoint)
        checkpoint = {{"run", used->run},
                      {"path", used->path},
                      {"modified", used->modified},
                      {"moved", used->hasMoved}};
    Json group;
    if (const auto &own = record.group)
        group = {{"id", own->id}, {"rank", own->rank}, {"servers", own->servers}};
    Json code;
    if (const auto &used = record.code) {
        code = {{"snapshot", used->snapshot},
                {"at", used->at},
                {"holdsResults", used->holdsResults},
                {"isOverlay", used->isOverlay},
                {"mountPoints", used->mountPoints}};
    }
    Json trial;
    if (const auto &own = record.trial)
        trial = {{"sweep", own->sweep}, {"name", own->sweepName}, {"number", own->number}};
    Json live;
    if (const auto &own = record.live) {
        live = {{"debugged", own->debugged},
                {"debuggedName", own->debuggedName},
                {"commandPurpose", kPurposeNames.name(own->commandPurpose)},
                {"hasOtherCode", own->hasOtherCode},
                {"launcher", own->launcher}};
    }
    return {{"version", record.version},
            {"id", record.id},
            {"name", record.name},
            {"project", record.project},
            {"owner", record.owner},
            {"hostId", record.hostId},
            {"created", record.created.toUTC().toString(Qt::ISODateWithMs)},
            {"image",
             {{"reference", record.imageReference},
              {"id", record.imageId},
              {"fingerprint", record.imageFingerprint}}},
            {"git", {{"commit", record.git.commit}, {"dirty", record.git.dirty}}},
            {"gpus", record.gpus},
            {"command", record.command},
            {"containerUser", record.containerUser},
            {"dashboard", kDashboardNames.name(record.dashboard)},
            {"spec", record.spec},
            {"purpose", kPurposeNames.name(record.purpose)},
            {"checkpoint", checkpoint},
            {"group", group},
            {"projectFolder", record.projectFolder},
            {"datasetSources", record.datasetSources},
            {"outputsAt", record.outputsAt},
            {"ports", record.ports},
            {"waitsForGpus", record.waitsForGpus},
            {"hasCache", record.hasCache},
            {"dashboardPort", record.dashboardPort},
            {"adopted", adopted},
            {"code", code},
            {"datasetVersions", record.datasetVersions},
            {"trial", trial},
            {"runtime", kRuntimeNames.name(record.runtime)},
            {"job", record.job ? jobOptionsToJson(*record.job) : Json()},
            {"live", live}};
}

std::optional<RunRecord> recordFromJson(const Json &json)
{
    const Json &image = member(json, "image");
    const Json &git = member(json, "git");
    RunRecord record{
        .id = textOf(member(json, "id")),
        .name = textOf(member(json, "name")),
        .project = textOf(member(json, "project")),
        .owner = textOf(member(json, "owner")),
        .hostId = textOf(member(json, "hostId")),
        .created = QDateTime::fromString(textOf(member(json, "created")), Qt::ISODateWithMs),
        .imageReference = textOf(member(image, "reference")),
        .imageId = textOf(member(image, "id")),
        .imageFingerprint = textOf(member(image, "fingerprint")),
        .git = {textOf(member(git, "commit")), isTrue(member(git, "dirty"))},
        .gpus = numbersOf(member(json, "gpus")),
        .command = textOf(member(json, "command")),
        .containerUser = textOf(member(json, "containerUser")),
        .dashboard =
            kDashboardNames.find(textOf(member(json, "dashboard"))).value_or(DashboardKind::None),
        .spec = member(json, "spec"),
        .purpose = kPurposeNames.find(textOf(member(json, "purpose"))).value_or(Purpose::Train),
        .checkpoint = checkpointOf(member(json, "checkpoint")),
        .group = groupOf(member(json, "group")),
        .projectFolder = textOf(member(json, "projectFolder")),
        .datasetSources = textsOf(member(json, "datasetSources")),
        .outputsAt = textOf(member(json, "outputsAt")),
        .ports = numbersOf(member(json, "ports")),
        .waitsForGpus = isTrue(member(json, "waitsForGpus")),
        .hasCache = isTrue(member(json, "hasCache")),
        .dashboardPort = quint16(numberOf(member(json, "dashboardPort")))};
    if (const Json &adopted = member(json, "adopted"); adopted.is_object())
        record.adopted = {textOf(member(adopted, "container")), textOf(member(adopted, "logs"))};
    record.code = runCodeOf(member(json, "code"));
    record.datasetVersions = textsOf(member(json, "datasetVersions"));
    if (const Json &trial = member(json, "trial"); trial.is_object()) {
        record.trial = {textOf(member(trial, "sweep")), textOf(member(trial, "name")),
                        int(numberOf(member(trial, "number")))};
    }
    record.runtime =
        kRuntimeNames.find(textOf(member(json, "runtime"))).value_or(RuntimeKind::Docker);
    if (const Json &job = member(json, "job"); job.is_object())
        record.job = jobOptionsFromJson(job);
    if (const Json &live = member(json, "live"); live.is_object()) {
        record.live = {
            textOf(member(live, "debugged")), textOf(member(live, "debuggedName")),
            kPurposeNames.find(textOf(member(live, "commandPurpose"))).value_or(Purpose::Train),
            isTrue(member(live, "hasOtherCode")), member(live, "launcher")};
    }
    record.version = int(numberOf(member(json, "version")));
    if (record.version < 1 || record.id.isEmpty())
        return {};
    return record;
}

Json labelsToJson(const RunLabels &labels)
{
    return {{"version", 1},
            {"name", labels.name},
            {"starred", labels.isStarred},
            {"tags", labels.tags}};
}

RunLabels labelsFromJson(const Json &json)
{
    return {textOf(member(json, "name")), isTrue(member(json, "starred")),
            textsOf(member(json, "tags"))};
}

QString runStateTitle(RunState state)
{
    switch (state) {
    case RunState::NotStarted:
        return Tr::tr("Not started");
    case RunState::Running:
        return Tr::tr("Running");
    case RunState::Finished:
        return Tr::tr("Finished");
    case RunState::Failed:
        return Tr::tr("Failed");
    case RunState::Stopped:
        return Tr::tr("Stopped");
    case RunState::Removed:
        return Tr::tr("No container");
    case RunState::Waiting:
        return Tr::tr("Waiting");
    case RunState::Damaged:
        return Tr::tr("Damaged");
    }
    return {};
}

RunState Run::state() const
{
    constexpr int kTerminated = 143;
    if (isQueuedTrial() || job().value_or(SlurmJob()).isPending)
        return RunState::Waiting;
    if (isAlive())
        return record.waitsForGpus && !takenGpus ? RunState::Waiting : RunState::Running;
    if (isDamaged && !training)
        return RunState::Damaged;
    const std::optional<int> code = exitCode();
    if (!code)
        return training || launch != LaunchState::Done ? RunState::NotStarted : RunState::Removed;
    // Only the owner can read that a stop was asked for.
    if (wasStopped() || (!isInCharge() && code == kTerminated))
        return RunState::Stopped;
    // Code that saves on TERM may well exit with 0, although it has not got to its end.
    if (ending().value_or(Ending()).interruption != Interruption::None)
        return RunState::Failed;
    return code == 0 ? RunState::Finished : RunState::Failed;
}

QDateTime Run::startTime() const
{
    if (began.isValid() || record.trial || record.job || (record.waitsForGpus && !takenGpus))
        return began;
    return training ? training->started : noted.value_or(Ending()).started;
}

std::optional<Ending> Run::ending() const
{
    // The same code that `docker run` gives for a failure of its own.
    constexpr int kSupervisorFailed = 125;
    if (training ? training->state != TaskState::Exited : !noted)
        return {};
    const Interruption cause = training ? training->interruption : Interruption::None;
    const auto withCause = [cause](Ending end) {
        if (cause == Interruption::TimeLimit)
            end.timedOut = true;
        else if (cause != Interruption::None)
            end.interruption = cause;
        return end;
    };
    if (training && !(noted && isSupervised())) {
        const bool isUnproven = training->exitCode == 0 && isSupervised() && hasFolder;
        return withCause({isUnproven ? kSupervisorFailed : training->exitCode, startTime(),
                          training->finished, training->oomKilled});
    }
    Ending end = *noted;
    end.started = isSupervised() ? end.started : startTime();
    end.oomKilled = end.oomKilled || (training && training->oomKilled);
    return withCause(end);
}

QString Run::outputsFolder() const
{
    if (record.code && record.code->holdsResults)
        return workingFolder();
    return record.adopted ? record.adopted->logs : folder + u"/outputs"_s;
}

// A trial's folders are replaced at its end, and the sweep's code could put links in their place.
OutputsMount Run::outputsMount() const
{
    if (!record.trial)
        return {outputsFolder()};
    return {folder.section(u'/', 0, -2), outputsFolder().section(u'/', -2)};
}

QString Run::launchFolder() const
{
    return record.trial ? folder.section(u'/', 0, -3) : folder;
}

bool Run::isAlive() const
{
    return training && training->state == TaskState::Running;
}

QList<int> Run::gpus() const
{
    return record.waitsForGpus || record.job ? takenGpus.value_or(QList<int>()) : record.gpus;
}

QList<ForwardRequest> Run::portForwards() const
{
    QList<ForwardRequest> requests;
    for (const int number : isAlive() && isOwn ? record.ports : QList<int>()) {
        const auto port = quint16(number);
        const quint16 there =
            training->hasHostNetwork ? port : training->publishedPorts.value(port);
        if (there != 0)
            requests.append({Tr::tr("Port %1 of %2").arg(port).arg(record.name), there, port});
    }
    return requests;
}

std::optional<int> Run::exitCode() const
{
    const std::optional<Ending> end = ending();
    return end ? std::optional(end->exitCode) : std::nullopt;
}

std::optional<std::chrono::seconds> Run::elapsed(const QDateTime &now) const
{
    const Ending end = ending().value_or(
        Ending{0, isAlive() ? startTime() : QDateTime(), now.addSecs(clockOffset.count())});
    if (!end.started.isValid())
        return {};
    return std::chrono::seconds(std::max<qint64>(end.started.secsTo(end.finished), 0));
}

QString Run::containerName(ContainerRole role) const
{
    if (record.adopted && role == ContainerRole::Training)
        return record.adopted->container;
    if (record.trial && queue.worker > 0 && role == ContainerRole::Training)
        return workerName(record.trial->sweep, queue.worker);
    const QString name = u"traindock-"_s + record.id;
    return role == ContainerRole::Training ? name : name + u"-dashboard"_s;
}

QMap<QString, QString> Run::labels(ContainerRole role) const
{
    QMap<QString, QString> all{{label::kRun, record.id},
                               {label::kRole, kRoleNames.name(role)},
                               {label::kName, record.name},
                               {label::kOwner, record.owner},
                               {label::kProject, record.project},
                               {label::kFolder, folder},
                               {label::kDashboard, kDashboardNames.name(record.dashboard)},
                               {label::kDashboardPort, QString::number(record.dashboardPort)},
                               {label::kUser, record.containerUser},
                               {label::kVersion, QString::number(record.version)}};
    if (isLive())
        all.insert(label::kLive, u"1"_s);
    if (record.adopted) {
        all.insert(label::kAdopted, record.adopted->container);
        all.insert(label::kLogs, record.adopted->logs);
    }
    return all;
}

QString workerName(const QString &sweep, int number)
{
    return u"traindock-%1-worker-%2"_s.arg(sweep).arg(number);
}

bool isRunId(const QString &text)
{
    static const QRegularExpression pattern(uR"(\A[a-z0-9][a-z0-9-]*\z)"_s);
    return pattern.match(text).hasMatch();
}

} // namespace td
