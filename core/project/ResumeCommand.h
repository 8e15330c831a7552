#pragma once

#include "core/base/Context.h"
#include "core/project/Project.h"

namespace td {

/// The option of argparse that `code` declares under one of `names`, a pattern. Empty if none.
QString declaredOption(const QString &code, const QString &names);

/// What makes this training code go on from a checkpoint, such as `ckpt_path={checkpoint}`.
QString resumeArguments(const QString &code);

/// The project's command with those arguments, for a project that does not say how to resume. It
/// reads a bounded part of the folder.
Result<QString> proposeResumeCommand(const Project &project, const Context &context);

} // namespace td
