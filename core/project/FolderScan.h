#pragma once

#include "core/base/Context.h"

#include <QMap>

namespace td {

/// A bounded look into a project's folder. Paths are relative to it.
struct FolderScan
{
    QString folder;              ///< Absolute.
    QStringList files;           ///< The shallow ones first.
    QStringList dataFolders;     ///< At the top: named like a dataset, not empty, with no code.
    QStringList resultFolders;   ///< At the top: named like results, and with no code or script.
    QMap<QString, QString> code; ///< The start of each Python file that was read, less comments.
    bool isPartial = false;      ///< A limit was reached.

    /// The start of any file in the folder; empty if there is none.
    [[nodiscard]] QString read(const QString &path) const;
    [[nodiscard]] bool has(const QString &path) const;
};

Result<FolderScan> scanFolder(const QString &folder, const Context &context);

} // namespace td
