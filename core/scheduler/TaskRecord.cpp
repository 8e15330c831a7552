#include "core/scheduler/TaskRecord.h"

#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/runtime/Labels.h"

namespace td {
namespace {

constexpr int kTaskRecordVersion = 1;

QDateTime timeOfWord(const QString &seconds)
{
    return seconds.toUInt() > 0 ? QDateTime::fromSecsSinceEpoch(seconds.toUInt()).toUTC()
                                : QDateTime();
}

Interruption interruptionOf(const QString &state)
{
    static const QHash<QString, Interruption> states{
        {u"TIMEOUT"_s, Interruption::TimeLimit},    {u"DEADLINE"_s, Interruption::TimeLimit},
        {u"PREEMPTED"_s, Interruption::Preempted},  {u"NODE_FAIL"_s, Interruption::NodeFailed},
        {u"BOOT_FAIL"_s, Interruption::NodeFailed}, {u"CANCELLED"_s, Interruption::Cancelled},
        {u"REFUSED"_s, Interruption::Refused}};
    return states.value(state, Interruption::None);
}

void takeEnding(Task &task, const QStringList &words)
{
    task.state = TaskState::Exited;
    task.finished = timeOfWord(words.value(1));
    task.exitCode = words.value(2).toInt();
    task.oomKilled = words.value(3) == u"OUT_OF_MEMORY";
    task.interruption = interruptionOf(words.value(3));
    if (task.job) {
        task.job->isPending = false;
        task.job->reason = words.mid(4).join(u' ');
    }
}

/// Gives the event's time if it says that the task's job has begun.
QDateTime takeEvent(Task &task, const QStringList &words)
{
    const QString &kind = words.first();
    if (kind == u"started" || kind == u"submitted") {
        task.state = TaskState::Running;
        task.started = timeOfWord(words.value(1));
        task.finished = {};
        task.exitCode = 0;
    }
    // The job and a desktop may both note the end, and the job knows better.
    if (task.state == TaskState::Exited)
        return {};
    const auto job = [&task]() -> SlurmJob & { return task.job ? *task.job : task.job.emplace(); };
    if (kind == u"created") {
        task.created = timeOfWord(words.value(1));
    } else if (kind == u"worker") {
        task.labels.insert(label::kWorker, words.value(1));
    } else if (kind == u"array") {
        job().arraySize = words.value(1).toInt();
    } else if (kind == u"submitted" || kind == u"requeued") {
        job().isPending = true;
    } else if (kind == u"running") {
        task.state = TaskState::Running;
        task.started = timeOfWord(words.value(1));
        job() = {.id = words.value(2), .nodes = words.value(4), .restarts = words.value(3).toInt()};
        return task.started;
    } else if (kind == u"port") {
        task.publishedPorts.insert(words.value(1).toUShort(), words.value(2).toUShort());
    } else if (kind == u"socket") {
        task.socket = words.value(1);
    } else if (kind == u"ended") {
        takeEnding(task, words);
    }
    return {};
}

/// squeue's answer: its time, and the fields of each job by its ID. An array's jobs that have not
/// begun are under the array's.
struct QueueAnswer
{
    explicit QueueAnswer(const QByteArray &text)
    {
        const QStringList lines = withoutControls(QString::fromUtf8(text)).split(u'\n');
        time = timeOfWord(lines.first());
        for (const QString &line : lines.mid(1)) {
            const QStringList fields = line.split(u'|');
            rows.insert(fields.first().section(u"_["_s, 0, 0), fields);
        }
    }

    QDateTime time;
    QHash<QString, QStringList> rows;
};

Task taskOfRecord(const QString &name, const QByteArray &record, const QByteArray &live,
                  const QueueAnswer &queue)
{
    const QStringList lines = QString::fromUtf8(record).split(u'\n');
    const Json json = parseJson(lines.first().toUtf8());
    Task task;
    task.id = task.name = name;
    task.imageId = textOf(member(json, "image"));
    task.gpuDevices = textsOf(member(json, "gpus"));
    task.memoryLimit = numberOf(member(json, "memory"));
    task.workDir = textOf(member(json, "workDir"));
    for (const auto &label : member(json, "labels").items())
        task.labels.insert(QString::fromStdString(label.key()), textOf(label.value()));
    QDateTime began;
    for (const QString &line : lines.mid(1))
        began = std::max(began, takeEvent(task, withoutControls(line).split(u' ')));
    task.hasHostNetwork = !task.job;
    if (task.state != TaskState::Running)
        return task;
    if (!task.job) {
        task.pid = live.split(' ').first().toInt();
        return task;
    }
    SlurmJob &job = *task.job;
    if (!live.isEmpty())
        job.id = QString::fromLatin1(live.split(';').first());
    // Slurm also requeues a job by itself, as when its node has failed.
    const QStringList row = queue.rows.value(job.id);
    if (row.value(1) == u"PENDING" && (!began.isValid() || queue.time > began)) {
        job.isPending = true;
        job.reason = row.value(2);
        job.expectedStart = timeOfWord(row.value(3));
    }
    return task;
}

} // namespace

QByteArray taskRecordOf(const Workload &workload)
{
    Json labels = Json::object();
    for (const auto &[key, value] : workload.labels.asKeyValueRange())
        labels[key.toStdString()] = value;
    const Json json{{"version", kTaskRecordVersion},
                    {"labels", labels},
                    {"image", workload.image},
                    {"gpus", workload.gpus.uuids},
                    {"memory", workload.job ? workload.limits.memory.value_or(0) : 0},
                    {"workDir", workload.workDir}};
    QStringList lines{QString::fromStdString(json.dump())};
    if (!workload.secrets.isEmpty())
        lines.append(u"secrets "_s + secretNamesOf(workload).join(u' '));
    const auto state = std::ranges::find(workload.mounts, kStateFolder, &Bind::target);
    if (state != workload.mounts.end() && workload.labels.contains(label::kWantedGpus))
        lines.append(u"state "_s + state->source);
    if (workload.listensPrivately)
        lines.append(u"listens privately"_s);
    else if (workload.network == Network::Private && !workload.ports.isEmpty())
        lines.append(u"listens %1 %2"_s.arg(workload.ports.first().inside)
                         .arg(workload.ports.first().onHost));
    return (lines.join(u'\n') + u'\n').toUtf8();
}

TaskListing parseTaskListing(const QByteArray &output)
{
    const QByteArrayList fields = output.split('\0');
    QMap<QString, QByteArray> sections;
    QStringList names;
    for (qsizetype index = 0; index + 1 < fields.size(); index += 2) {
        const QString key = QString::fromUtf8(fields[index]);
        if (key == u":names")
            names += QString::fromUtf8(fields[index + 1]).split(u'\n', Qt::SkipEmptyParts);
        else
            sections.insert(key, fields[index + 1]);
    }
    const QueueAnswer queue(sections.value(u":queue"_s));
    TaskListing listing;
    for (const auto &[key, record] : std::as_const(sections).asKeyValueRange()) {
        if (!key.startsWith(u"./") || !key.endsWith(u".task"))
            continue;
        const QString name = key.mid(2).section(u'.', 0, -2);
        listing.tasks.append(taskOfRecord(name, record, sections.value(u":live "_s + name), queue));
        listing.tasks.last().takenGpus = sections.value(u":gpus "_s + name);
    }
    for (const QString &file : std::as_const(names)) {
        if (!sections.contains(u"./"_s + file))
            listing.others.append(file.section(u'.', 0, -2));
    }
    return listing;
}

void inheritLabels(QList<Task> &tasks)
{
    const auto sweepOf = [](const Task &task) { return task.name.section(u"-worker-"_s, 0, -2); };
    QHash<QString, Task> patterns;
    for (const Task &task : std::as_const(tasks)) {
        if (task.labels.value(label::kWorker) == u"0")
            patterns.insert(sweepOf(task), task);
    }
    for (Task &task : tasks) {
        const auto pattern = patterns.constFind(sweepOf(task));
        if (pattern == patterns.cend() || task.labels.contains(label::kRun))
            continue;
        const QString number = task.labels.value(label::kWorker);
        task.labels = pattern->labels;
        task.labels.insert(label::kWorker, number);
        task.memoryLimit = pattern->memoryLimit;
    }
}

} // namespace td
