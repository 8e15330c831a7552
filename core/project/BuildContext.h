#pragma once

#include "core/base/Context.h"
#include "core/project/IgnoreList.h"
#include "core/project/Project.h"

#include <QMap>

namespace td {

struct FolderSize
{
    qint64 bytes = 0;
    QMap<QString, qint64> parts = {}; ///< By the name of what lies directly in the folder.
};

/// Counts plain files, follows no link, and ends as soon as it has seen more than `enough` bytes.
Result<FolderSize> measureFolder(const QString &folder, const IgnoreList &ignored, qint64 enough,
                                 const Context &context);

/// The file that says what a build, or a snapshot, leaves out of the folder. It need not exist.
QString dockerignoreOf(const Project &project, const QString &folder);

/// Warns if building would copy more than 1 GiB to Docker.
Result<> checkBuildContext(const Project &project, const Context &context);

} // namespace td
