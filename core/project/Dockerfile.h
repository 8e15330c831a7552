#pragma once

#include "core/project/Project.h"

namespace td {

/// What a Dockerfile takes from outside.
struct DockerfileUses
{
    QStringList images = {}; ///< Those that its stages start from.
    QString base = {};       ///< The one that the finished image rests on.
    /// Patterns, as in .dockerignore, for the files of the context that the build depends on.
    QStringList files = {};
    /// It copies the whole context into its working folder, and installs nothing from there. A
    /// snapshot can take the place of that copy, so it is not among `files`.
    bool copiesCode = false;
    QString workDir = {}; ///< Empty if it is that of the base.
    bool downloads = false;

    [[nodiscard]] bool readsAll() const { return copiesCode || files.contains(u"**"); }
};

/// It reads up to the end of the stage `target`, or else all.
DockerfileUses parseDockerfile(const QString &text, const QList<Variable> &arguments,
                               const QString &target = {});

/// Whether the project has its code in its image, and would run alike with a snapshot of the
/// folder that it builds.
bool canSwitchToCode(const Project &project);

struct Dockerfile
{
    QByteArray text;
    DockerfileUses uses;
};

Result<Dockerfile> readDockerfile(const Project &project);

} // namespace td
