#pragma once

#include "core/plan/LaunchRequest.h"
#include "core/snapshot/LocalSnapshot.h"

namespace td {

/// Those to upload, by their place in the spec.
using DatasetVersions = QMap<qsizetype, LocalSnapshot>;

/// The code and the datasets as they were when Run was pressed.
struct LocalFiles
{
    std::optional<LocalSnapshot> code = {};
    DatasetVersions datasets = {};
    GitState git = {};
    QByteArray patch = {};
};

/// All but the datasets.
Result<LocalFiles> readCode(const LaunchRequest &request, const Context &context);
/// If they are not to be uploaded, it only warns of their links.
Result<DatasetVersions> readDatasets(const Project &project, bool uploads, const Context &context);

Result<LocalSnapshot> snapshotDataset(const QString &folder, const Context &context);

/// Whether the run takes the snapshot of an earlier one.
bool repeatsCode(const LaunchRequest &request);

} // namespace td
