#pragma once

#include "core/metrics/Scalars.h"
#include "core/project/Spec.h"

namespace td {

/// One metric of a run, under a name that is the same in runs of the same code.
struct Curve
{
    QString name;
    QString tag;
    Series series;
};

/// The most telling first: the training's loss, then accuracies and their kin.
///
/// Folders such as version_3 or a timestamp are no part of a name, and a curve that goes on in a
/// later one is joined. Other folders are, where the run has the same tag in several.
QList<Curve> curvesOf(const Scalars &scalars);
/// By its name, or else by its tag if only one curve fits. Null if there is none.
const Curve *findCurve(const QList<Curve> &curves, const QString &name);
/// The name of a loss whose latest value is NaN, if there is one.
QString findNanLoss(const QList<Curve> &curves);

/// Judges by the name, as a loss or an error.
bool seemsLowestBest(const QString &metric);
/// The metric that most likely tells which run is best: a score or a loss on held-out data if there
/// is one. `metrics` are in the order of curvesOf().
Goal proposeGoal(const QStringList &metrics);

/// What a list or a table shows of a run's numbers.
struct Digest
{
    struct Metric
    {
        QString name;
        double last = 0;
        double lowest = 0; ///< This and the next are NaN if no value was finite.
        double highest = 0;
    };
    QList<Metric> metrics; ///< In the order of curvesOf().
    QList<Point> loss;
    Parameters parameters = {}; ///< Those that the run's framework has written down.

    /// For example "loss 0.231  ·  accuracy 0.93".
    [[nodiscard]] QString toText(qsizetype most) const;
    /// NaN if the run lacks the metric.
    [[nodiscard]] double best(const Goal &goal) const;
};

Digest digestOf(const Scalars &scalars);

} // namespace td
