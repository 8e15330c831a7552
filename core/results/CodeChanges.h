#pragma once

#include "core/project/Project.h"
#include "core/run/Run.h"
#include "core/snapshot/LocalSnapshot.h"

namespace td {

/// The code of a run, or of a project's folder as it is now.
struct CodeVersion
{
    LocalSnapshot files;
    std::shared_ptr<Machine> server = {}; ///< It has the files, if this computer does not.
};

Result<CodeVersion> codeOfRun(const RunRef &run, const Context &context);
/// Of the folder that the run was launched from, by the run's own settings.
Result<CodeVersion> codeOfFolder(const Run &run, const Context &context);

/// A unified diff of one file, or a sentence if it is not text or is over 1 MiB.
Result<QString> describeFileChange(const CodeVersion &before, const CodeVersion &after,
                                   const QByteArray &path, const Context &context);

} // namespace td
