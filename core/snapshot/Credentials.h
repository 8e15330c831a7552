#pragma once

#include "core/snapshot/Scan.h"

namespace td {

/// Scans as scanFolderContents() does, but leaves out the files in which well-known tools keep a
/// login, and says which it has left out.
Result<FolderContents> scanWithoutCredentials(const QString &folder, const ScanRules &rules,
                                              const Context &context);

} // namespace td
