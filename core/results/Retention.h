#pragma once

#include "core/checkpoint/Layout.h"
#include "core/metrics/Curves.h"
#include "core/settings/Settings.h"

namespace td {

/// The curve of that name. The error lists those that there are.
Result<Series> findCurve(const Scalars &scalars, const QString &name);

/// The curve that most likely tells how good a checkpoint is, and its direction. It has no metric
/// if the run has logged nothing about a validation.
Retention proposeRetention(const Scalars &scalars);

struct BestCheckpoint
{
    enum class Basis {
        Name,   ///< The code has called it best.
        Curve,  ///< The curve is best where it was saved.
        Only,   ///< There is no other.
        Newest, ///< Which one is best cannot be told.
    };
    QByteArray path;
    Basis basis = Basis::Only;
};

/// Nothing if there are no checkpoints.
std::optional<BestCheckpoint> findBestCheckpoint(Listing checkpoints, const Series &curve,
                                                 bool isLowestBest);

/// The paths of the checkpoints that are not wanted. Each series is judged by itself: those whose
/// names differ only in numbers, other than that of a fold, a seed or the like. So best.pt and
/// last.pt always stay. `curve` is the rule's metric. Until it `isFinal`, a checkpoint that is
/// newer than its last point stays too.
QSet<QByteArray> surplusCheckpoints(const Listing &checkpoints, const Retention &retention,
                                    const Series &curve, bool isFinal);

} // namespace td
