#include "core/scheduler/ScriptScheduler.h"

#include "core/base/Text.h"
#include "core/runtime/Labels.h"
#include "core/scheduler/TaskRecord.h"

#include <QRegularExpression>

#include <mutex>

namespace td {
namespace {

constexpr int kTaskIsInTheWay = 3;

/// No file on the server holds a task's secrets, so they stay here for each of its starts.
class TaskSecrets
{
public:
    static TaskSecrets &all()
    {
        static TaskSecrets secrets;
        return secrets;
    }

    void keep(const QString &task, const QByteArray &lines)
    {
        const std::scoped_lock lock(m_mutex);
        if (lines.isEmpty())
            m_lines.remove(task);
        else
            m_lines.insert(task, lines);
    }

    QByteArray of(const QString &task)
    {
        const std::scoped_lock lock(m_mutex);
        return m_lines.value(task);
    }

private:
    std::mutex m_mutex;
    QHash<QString, QByteArray> m_lines;
};

class FolderWatch final : public TaskWatch
{
public:
    FolderWatch(std::unique_ptr<Process> process, QString host)
        : m_process(std::move(process)), m_host(std::move(host))
    {}

    Result<bool> wait(Milliseconds limit, const Context &context) override
    {
        TD_TRY(lines, m_process->readWithin(limit, context.stop));
        if (!lines.isEmpty() || !m_process->hasEnded())
            return !lines.isEmpty();
        TD_TRY(exit, m_process->finish(context.stop));
        return Error{ErrorCode::Busy,
                     Tr::tr("The watch over the runs on %1 has ended.").arg(m_host),
                     Tr::tr("It is started again by itself."), lastLines(exit.errors, 5)};
    }

private:
    std::unique_ptr<Process> m_process;
    QString m_host;
};

/// Names become paths and patterns, and some come from the server.
bool isTaskName(const QString &text)
{
    static const QRegularExpression plain(uR"(\A[a-z0-9][a-z0-9-]*\z)"_s);
    return text.contains(plain);
}

/// The names of a run's tasks start alike.
QString patternOfLabel(const QString &label)
{
    const QString run = label.section(u'=', 1);
    return label.section(u'=', 0, 0) == label::kRun && isTaskName(run) ? u"traindock-%1*"_s.arg(run)
                                                                       : u"*"_s;
}

QList<Task> tasksWithLabel(QList<Task> tasks, const QString &label)
{
    const QString key = label.section(u'=', 0, 0);
    inheritLabels(tasks);
    tasks.removeIf([&](const Task &task) {
        return !label.isEmpty() && (!task.labels.contains(key) ||
                                    (key != label && task.labels[key] != label.section(u'=', 1)));
    });
    std::ranges::stable_sort(tasks, std::greater(), &Task::created);
    return tasks;
}

} // namespace

ScriptScheduler::ScriptScheduler(std::shared_ptr<Runner> host,
                                 std::shared_ptr<const ScriptRuntime> runtime, Folders folders,
                                 std::optional<Slurm> slurm)
    : m_host(std::move(host)),
      m_runtime(std::move(runtime)),
      m_folders(std::move(folders)),
      m_slurm(std::move(slurm))
{}

Command ScriptScheduler::command(const char *script, const QStringList &arguments) const
{
    const Command plain =
        Command::script(Script::load(script), {m_folders.processes, m_folders.jobs})
            .addAll(arguments);
    return m_slurm ? m_slurm->withVariables(plain) : plain;
}

QString ScriptScheduler::scriptOf(const Workload &workload) const
{
    QString head = u"#!/bin/sh\n"_s;
    if (const auto &job = workload.job) {
        const QString task = m_folders.jobs + u'/' + workload.name;
        const Command starter{"sh", job->starter, task, workload.folder,
                              QString::number(job->retries)};
        head +=
            sbatchLines(job->options + QStringList{u"--chdir="_s + m_folders.jobs,
                                                   u"--output=%1.out"_s.arg(workload.name),
                                                   u"--open-mode=append"_s}) +
            u"\n# slurm-job.sh passes on Stop and the time limit, and runs the rest on each node.\n"_s +
            u"[ -n \"${TRAINDOCK_TASK-}\" ] || exec %1 \"$@\"\n\n"_s.arg(starter.toShell());
    }
    return head + m_runtime->script(workload);
}

QString ScriptScheduler::scriptPath(const QString &task, bool isJob) const
{
    return u"%1/%2.sh"_s.arg(isJob ? m_folders.jobs : m_folders.processes, task);
}

Command ScriptScheduler::beside(const Task &task, const Command &command, Beside how) const
{
    if (!task.job || !m_slurm)
        return command;
    // A job of an array has a number of its own, and srun takes only that.
    const char *script =
        R"sh(job=$1; shift; case $job in *_*) job=$(squeue -h -j "$job" -o %A) ;; esac
[ "$1" != --ntasks-per-node=1 ] || set -- --nodes="$(squeue -h -j "$job" -o %D)" "$@"
exec srun --jobid="$job" --overlap --chdir=/ "$@")sh";
    Command step = Command::script(script, {task.job->id});
    if (how == Beside::OnEachNode)
        step.add({"--ntasks-per-node=1"});
    else
        step.add({"--nodes=1", "--ntasks=1", "--relative=0",
                  how == Beside::OnTerminal ? "--pty" : "--unbuffered"});
    return m_slurm->withVariables(step.addAll(command.arguments()));
}

Result<QString> ScriptScheduler::create(const Workload &workload, const TaskCallback &onVisible,
                                        const Context &context) const
{
    const QString &folder = workload.job ? m_folders.jobs : m_folders.processes;
    const Command create = Command::script(Script::load("task-create"), {folder, workload.name});
    const QByteArray record = taskRecordOf(workload);
    context.report->command(m_host->name(), create);
    TD_TRY(exit, m_host->feed(create,
                              QByteArray::number(record.count('\n')) + '\n' + record +
                                  scriptOf(workload).toUtf8(),
                              context.uncancellable()));
    if (!exit.ok()) {
        return commandFailed(create, exit,
                             Tr::tr("Cannot write to %1 on %2.").arg(folder, m_host->name()),
                             Tr::tr("Check the free space and your quota there."))
            .because(exit.code == kTaskIsInTheWay ? Reason::NameTaken : Reason::Unspecified);
    }
    TaskSecrets::all().keep(workload.name, workload.secrets);
    if (onVisible)
        onVisible(workload.name);
    return workload.name;
}

Result<> ScriptScheduler::begin(const QString &task, const QStringList &arguments,
                                const Context &context) const
{
    // As a command's first process, setsid would fork and exit, and sshd would then drop the input.
    const Command start =
        Command::script(R"(setsid "$@"; exit)")
            .addAll(command("task-start", QStringList{task} + arguments).arguments());
    context.report->command(m_host->name(), start);
    TD_CHECK(context.checkStop());
    TD_TRY(exit, m_host->feed(start, TaskSecrets::all().of(task), context.uncancellable()));
    if (exit.output.contains("started"))
        return {};
    if (exit.output.startsWith("lacks")) {
        return Error{ErrorCode::Failed,
                     Tr::tr("%1 cannot be started again, because its secrets are not kept on %2.")
                         .arg(task, m_host->name()),
                     Tr::tr("Run it anew from its project.")};
    }
    if (exit.errors.contains("sbatch")) {
        const ClusterStatus status =
            m_slurm ? m_slurm->readStatus(context).value_or(ClusterStatus()) : ClusterStatus();
        return explainRefusal(lastLines(exit.errors, 10), {}, status, m_host->name());
    }
    return commandFailed(start, exit, Tr::tr("%1 cannot start the run.").arg(m_host->name()),
                         Tr::tr("Check the free space and your quota there."))
        .because(exit.errors.contains("No such task") ? Reason::NoSuchContainer
                                                      : Reason::Unspecified);
}

Result<> ScriptScheduler::start(const QString &task, const Context &context) const
{
    return begin(task, {}, context);
}

Result<> ScriptScheduler::startArray(const QString &task, const JobArray &array, int atOnce,
                                     const Context &context) const
{
    QStringList arguments{QString::number(array.first), QString::number(array.count),
                          u"--array=0-%1"_s.arg(array.count - 1)};
    if (atOnce > 0)
        arguments.last() += u'%' + QString::number(atOnce);
    if (!array.after.isEmpty())
        arguments.append(u"--dependency=afterany:"_s + array.after);
    return begin(task, arguments, context);
}

Result<> ScriptScheduler::end(const QString &task, const QString &how, const Context &context) const
{
    if (!isTaskName(task))
        return {};
    const Command stop = command("task-stop", {task, how});
    context.report->command(m_host->name(), stop);
    TD_TRY(exit, m_host->run(stop, context));
    if (exit.ok())
        return {};
    return commandFailed(stop, exit,
                         (exit.code == kTaskIsInTheWay ? Tr::tr("%1 is still running on %2.")
                                                       : Tr::tr("%1 cannot be ended on %2."))
                             .arg(task, m_host->name()),
                         Tr::tr("Try again in a moment."));
}

Result<> ScriptScheduler::stop(const QString &task, std::optional<std::chrono::seconds> patience,
                               const Context &context) const
{
    const auto seconds = patience.value_or(std::chrono::seconds(kDefaultGraceSeconds));
    return end(task, QString::number(seconds.count()), context);
}

Result<> ScriptScheduler::remove(const QString &task, const Context &context) const
{
    TaskSecrets::all().keep(task, {});
    return end(task, u"remove"_s, context.uncancellable());
}

Result<> ScriptScheduler::removeIdle(const QString &task, const Context &context) const
{
    return end(task, u"remove-idle"_s, context.uncancellable());
}

Result<QByteArray> ScriptScheduler::listing(const QStringList &arguments,
                                            const Context &context) const
{
    const Command list = command("task-list", arguments);
    TD_TRY(exit, m_host->run(list, context));
    if (exit.ok())
        return exit.output;
    return commandFailed(list, exit, Tr::tr("%1 cannot list its runs.").arg(m_host->name()),
                         Tr::tr("Try again in a moment."));
}

Result<QList<Task>> ScriptScheduler::list(const QString &label, const Context &context) const
{
    TD_TRY(output, listing({u"all"_s, patternOfLabel(label)}, context));
    return tasksWithLabel(parseTaskListing(output).tasks, label);
}

Result<QList<Task>> ScriptScheduler::listRecent(const Context &context) const
{
    TD_TRY(output, listing({u"recent"_s, u"*"_s}, context));
    return tasksWithLabel(parseTaskListing(output).tasks, {});
}

Result<QList<Task>> ScriptScheduler::listAgain(const QString &label, const QList<Task> &known,
                                               const Context &context) const
{
    TD_TRY(output,
           listing({known.isEmpty() ? u"all"_s : u"recent"_s, patternOfLabel(label)}, context));
    TaskListing found = parseTaskListing(output);
    QHash<QString, const Task *> settled;
    for (const Task &task : known) {
        if (task.state != TaskState::Running)
            settled.insert(task.id, &task);
    }
    QStringList unknown;
    for (const QString &name : std::as_const(found.others)) {
        if (const Task *task = settled.value(name))
            found.tasks.append(*task);
        else
            unknown.append(name);
    }
    constexpr qsizetype kMostByName = 50;
    if (unknown.size() > kMostByName)
        return list(label, context);
    TD_TRY(rest, findAll(unknown, context));
    return tasksWithLabel(found.tasks + rest, label);
}

Result<QList<Task>> ScriptScheduler::findAll(const QStringList &tasks, const Context &context) const
{
    QStringList arguments{u"all"_s};
    std::ranges::copy_if(tasks, std::back_inserter(arguments), isTaskName);
    if (arguments.size() == 1)
        return QList<Task>();
    TD_TRY(output, listing(arguments, context));
    return parseTaskListing(output).tasks;
}

// Changes are few, so one watch tells of all of them.
Result<std::unique_ptr<TaskWatch>> ScriptScheduler::watch(const QString & /*label*/,
                                                          const Context &context) const
{
    TD_TRY(process, m_host->start(command("task-watch", {}), StreamMode::Plain, context));
    return std::make_unique<FolderWatch>(std::move(process), m_host->name());
}

Result<> ScriptScheduler::readOutput(const QString &task, const LogRequest &request,
                                     const Context &context) const
{
    if (!isTaskName(task))
        return {};
    const Command tail =
        Command::script(R"(cat "$1/$3.out" ${2:+"$2/$3.out"} 2>/dev/null | tail -n "$4")",
                        {m_folders.processes, m_folders.jobs, task,
                         request.lastLines ? QString::number(*request.lastLines) : u"+1"_s});
    TD_CHECK(m_host->stream(tail, context));
    return {};
}

// It is asked of colleagues' tasks, and those are not listed here.
Result<QByteArray> ScriptScheduler::readFile(const QString & /*task*/, const QString & /*path*/,
                                             const Context & /*context*/) const
{
    return QByteArray();
}

} // namespace td
