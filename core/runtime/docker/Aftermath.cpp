#include "core/runtime/docker/Aftermath.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"

namespace td {

Result<std::optional<TaskDetails>> readDetails(const Docker &docker, const QString &container,
                                               const Context &context)
{
    TD_TRY(inspected,
           docker.call({"docker", "container", "inspect", "--", container},
                       Tr::tr("Docker on %1 cannot look up the container.").arg(docker.hostName()),
                       context));
    return detailsFromInspect(inspected);
}

Result<QList<TaskEvent>> readPastEvents(const Docker &docker, const Task &ended,
                                        const Context &context)
{
    if (docker.isPodman()) // Its events do not name the signal.
        return QList<TaskEvent>();
    // Docker counts whole seconds here, and waits for an end that lies ahead.
    const char *script = R"sh(now=$(date +%s); [ "$now" -gt "$3" ] || now=$((now + 1))
run docker events --since "$2" --until "$now" --filter "container=$1" --filter event=kill \
    --filter event=oom --filter event=die --format '{{json .}}')sh";
    TD_TRY(exit, docker.runScript(script,
                                  {ended.id, QString::number(ended.started.toSecsSinceEpoch()),
                                   QString::number(ended.finished.toSecsSinceEpoch())},
                                  context));
    return parseTaskEvents(exit.output);
}

Result<QByteArray> searchEngineLog(const Docker &docker, const QString &container,
                                   const QString &words, qint64 limit, const Context &context)
{
    TD_TRY(exit, docker.runScript(Script::load("docker/log-search"),
                                  {container, words, QString::number(limit)}, context));
    return exit.output;
}

Result<WrittenPaths> readWrittenPaths(const Docker &docker, const QString &container,
                                      const Context &context)
{
    const QString failure =
        Tr::tr("Docker on %1 cannot list what the container has written.").arg(docker.hostName());
    TD_TRY(listing, docker.call({"docker", "diff", "--", container}, failure, context));
    const QString format =
        uR"({"size":{{json .SizeRw}},"mounts":{{json .Mounts}},"work":{{json .Config.WorkingDir}}})"_s;
    TD_TRY(inspected, docker.call({"docker", "container", "inspect", "--size", "--format", format,
                                   "--", container},
                                  failure, context));
    const Json json = parseJson(inspected);
    WrittenPaths written{listing, {}, textOf(member(json, "work")), numberOf(member(json, "size"))};
    for (const Json &mount : member(json, "mounts"))
        written.mounts.append(textOf(member(mount, "Destination")));
    return written;
}

Result<QList<PathSize>> measurePaths(const Docker &docker, const QString &container,
                                     const QList<PathToMeasure> &paths, const Context &context)
{
    QStringList parameters{container};
    for (const auto &[path, mostToRead] : paths)
        parameters << QString::number(mostToRead) << path;
    TD_TRY(exit, docker.runScript(Script::load("docker/measure-paths"), parameters, context));
    QList<PathSize> sizes;
    for (const QByteArray &line : exit.output.split('\n')) {
        const QByteArrayList numbers = line.split(' ');
        sizes.append({numbers.value(0).toInt() > 0, numbers.value(1).toLongLong(),
                      numbers.value(2) == "0",
                      QDateTime::fromString(QString::fromLatin1(numbers.value(3)), Qt::ISODate)});
    }
    return sizes;
}

Result<CopyFailures> copyPathsOut(const Docker &docker, const QString &container,
                                  const QStringList &paths, const QString &stage,
                                  const Context &context)
{
    constexpr qsizetype kBatch = 10;
    CopyFailures failures;
    for (qsizetype first = 0; first < paths.size(); first += kBatch) {
        const QStringList batch = paths.mid(first, kBatch);
        context.report->status(Tr::tr("Copying %1 out of the container…").arg(batch.first()));
        TD_TRY(exit, docker.runScript(Script::load("docker/copy-paths"),
                                      QStringList{container, stage} + batch, context));
        for (qsizetype index = 0; index < batch.size(); ++index) {
            if (exit.output.mid(index, 1) != "1")
                failures.paths.append(batch[index]);
        }
        if (!exit.errors.isEmpty())
            failures.reason = lastLines(exit.errors, 10);
    }
    return failures;
}

} // namespace td
