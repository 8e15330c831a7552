#pragma once

#include "core/host/Host.h"
#include "core/snapshot/Snapshot.h"

/// Reads snapshots back from a server's store.
namespace td {

Result<Snapshot> readSnapshot(Host &host, const QString &store, const QString &id,
                              const Context &context);

/// The contents of one small file.
Result<QByteArray> readObject(Host &host, const QString &store, const SnapshotEntry &file,
                              const Context &context);

/// Writes the snapshot's files into a folder of this computer that is new or empty, once all have
/// arrived and are checked.
Result<> restoreSnapshot(Host &host, const QString &store, const Snapshot &snapshot,
                         const QString &folder, const Context &context);

} // namespace td
