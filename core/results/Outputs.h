#pragma once

#include "core/run/Run.h"
#include "core/sync/Listing.h"

namespace td {

enum class Home { No, Older, Yes };

/// A file among a run's outputs, or a folder that is one checkpoint.
struct Output
{
    FileEntry entry; ///< A folder has the size of all its files, and the time of the newest.
    Listing files;
    bool isCheckpoint = false;
    Home home = Home::No;
};

/// Sorted by path. `here` is what this computer has of them.
QList<Output> outputsOf(const Listing &server, const Listing &here);

Result<QList<Output>> listOutputs(Host &host, const Run &run, const QString &localFolder,
                                  const Context &context);

/// A pattern with a slash is for the whole path, and any other for the name. With no patterns,
/// the checkpoints match.
bool matches(const Output &output, const QStringList &patterns);

/// Null if there is no checkpoint.
const Output *newestCheckpoint(const QList<Output> &outputs);

} // namespace td
