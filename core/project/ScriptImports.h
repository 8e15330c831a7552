#pragma once

#include "core/base/Context.h"

#include <QMap>

namespace td {

/// What a Python script loads. Paths are relative to the project's folder.
struct ScriptImports
{
    /// The script and the project's modules that it reaches, without comments.
    QMap<QString, QString> code;
    /// The top-level modules that the project does not have, each with a file that imports it.
    QMap<QString, QString> outside;
    /// The folders, other than the script's own, in which it finds the project's modules.
    QStringList searchPath;
};

enum class ImportScope {
    Certain, ///< Only the imports that are not indented. No try or if can guard them.
    All,
};

/// Reads a bounded number of files. One that cannot be read counts as empty.
ScriptImports followImports(const QString &folder, const QString &script, ImportScope scope,
                            const Context &context);

/// The Python file that a shell command starts, if it lies in `folder`. Empty if there is none.
QString scriptOfCommand(const QString &command, const QString &folder);

/// The start of a text file, with `\n` line ends. Empty if it cannot be read.
QString startOfTextFile(const QString &path);

} // namespace td
