#pragma once

#include "core/runtime/docker/Docker.h"

namespace td {

// What Docker alone knows of a container: how it was started, what happened to it, and what it has
// written outside its mounts.

Result<std::optional<TaskDetails>> readDetails(const Docker &docker, const QString &container,
                                               const Context &context);
/// Docker keeps only its latest events, and none across a restart.
Result<QList<TaskEvent>> readPastEvents(const Docker &docker, const Task &ended,
                                        const Context &context);
/// See print_passages in log-passages.sh.
Result<QByteArray> searchEngineLog(const Docker &docker, const QString &container,
                                   const QString &words, qint64 limit, const Context &context);

struct WrittenPaths
{
    QByteArray listing; ///< Lines of A, C or D, a space and a path.
    QStringList mounts;
    QString workDir;
    qint64 size = 0; ///< Of them all; negative if it is not known.
};
Result<WrittenPaths> readWrittenPaths(const Docker &docker, const QString &container,
                                      const Context &context);

struct PathToMeasure
{
    QString path;
    qint64 mostToRead = 0;
};
struct PathSize
{
    bool hasFiles = false;
    qint64 bytes = 0;
    bool isComplete = false; ///< It was read to its end.
    QDateTime modified = {}; ///< Of its last file.
};
Result<QList<PathSize>> measurePaths(const Docker &docker, const QString &container,
                                     const QList<PathToMeasure> &paths, const Context &context);

struct CopyFailures
{
    QStringList paths;
    QString reason;
};
/// Copies plain files and folders into `stage`/files on the host, as the account's own.
Result<CopyFailures> copyPathsOut(const Docker &docker, const QString &container,
                                  const QStringList &paths, const QString &stage,
                                  const Context &context);

} // namespace td
