#pragma once

#include "core/base/Units.h"
#include "core/sync/Ledger.h"
#include "core/sync/OpenFolder.h"

namespace td {

/// From this size on a file travels alone, and can be resumed. Smaller ones go in batches.
constexpr qint64 kBigFile = 4 * kMiB;

/// One pass at a plan. What goes wrong with a file goes into the ledger; an error ends the pass.
struct Round
{
    const SyncPlan &plan;
    const FolderState &local;
    OpenFolder &remote;
    QString hostName;
    Ledger &ledger;
    const Context &context;
    const SyncRequest &request;
};

// This computer's side of folder-receive.sh and of folder-send.sh.
Result<> uploadRound(const Round &round);

Result<> downloadRound(const Round &round);

Error diskFull(const QByteArray &folder, const QString &hostName, const QString &detail);

} // namespace td
