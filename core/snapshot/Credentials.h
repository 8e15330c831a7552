#pragma once

#include "core/snapshot/Scan.h"

namespace td {

/// Whether a well-known tool keeps a login at that path of the folder.
bool isCredential(const QString &folder, const QByteArray &path);

/// Scans as scanFolderContents() does, but leaves out the files in which well-known tools keep a
/// login, and says which it has left out.
Result<FolderContents> scanWithoutCredentials(const QString &folder, const ScanRules &rules,
                                              const Context &context);

} // namespace td
