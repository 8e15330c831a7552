#pragma once

#include "core/project/Project.h"

namespace td {

/// What a project file asks for beyond its own folder. A cloned file could misuse these, so the
/// user confirms them once, and again when they change.
struct Privileges
{
    QStringList descriptions; ///< One sentence each; empty if there is nothing to confirm.
    QString digest;           ///< Changes when they do, and not with the language.
};

Privileges privilegesOf(const Project &project);

} // namespace td
