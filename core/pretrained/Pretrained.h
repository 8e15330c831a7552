#pragma once

#include "core/pretrained/Hub.h"
#include "core/snapshot/LocalSnapshot.h"

namespace td {

/// A model or a download as a snapshot, which a server's store keeps once for all runs.
struct Pretrained
{
    QString title;
    QString originKey;
    LocalSnapshot files;
    /// For a model, its folder's name in Hugging Face's cache. Otherwise as WebFile::place().
    QString at;
    bool isModel = false;
    QString file = {}; ///< The one file of the snapshot to mount; empty means all of it.
};

/// It finds a wrong name before anything is built or downloaded.
Result<QList<HubListing>> listModels(const Spec &spec, const Context &context);
/// Downloads what this computer lacks.
Result<QList<Pretrained>> fetchPretrained(const QList<HubListing> &models, const Spec &spec,
                                          const Context &context);

} // namespace td
