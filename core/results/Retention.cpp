#include "core/results/Retention.h"

#include "core/base/Tr.h"

#include <QRegularExpression>

#include <cmath>

namespace td {
namespace {

QString seriesOf(const FileEntry &checkpoint)
{
    static const QRegularExpression number(
        uR"((fold|seed|rank|split|task|layer|trial|run|version)[-_=]?\d+(*SKIP)(*FAIL)|-?\d+(\.\d+)?)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return checkpoint.displayPath().replace(number, u"#"_s);
}

std::optional<qint64> stepInName(const FileEntry &checkpoint)
{
    static const QRegularExpression step(uR"((?:step|iter)[a-z]*[-_=]?(\d+))"_s);
    static const QRegularExpression only(uR"(\A\D*(\d+)\D*\z)"_s);
    const QString name = QString::fromUtf8(baseName(checkpoint.path)).toLower();
    const QRegularExpressionMatch match = name.contains(step) ? step.match(name) : only.match(name);
    return match.hasMatch() ? std::optional(match.captured(1).toLongLong()) : std::nullopt;
}

/// Text files often have no times, or only those since the start.
bool hasClockTimes(const Series &curve)
{
    return curve.points.first().time > 1e9;
}

const Point *pointAtStep(const Series &curve, std::optional<qint64> step)
{
    // Lightning names a checkpoint after the number of steps, and counts those of its curves from
    // 0.
    for (const qint64 wanted : step ? QList{*step, *step - 1} : QList<qint64>()) {
        const auto found = std::ranges::lower_bound(curve.points, wanted, {}, &Point::step);
        if (found != curve.points.end() && found->step == wanted &&
            (wanted == *step || !hasClockTimes(curve)))
            return &*found;
    }
    return nullptr;
}

double secondsOf(const FileEntry &checkpoint)
{
    return double(checkpoint.modifiedNs) / double(kNsPerSecond);
}

const Point *pointNearInTime(const Series &curve, const FileEntry &checkpoint)
{
    return &*std::ranges::min_element(curve.points, {}, [&checkpoint](const Point &point) {
        return std::abs(point.time - secondsOf(checkpoint));
    });
}

/// Epochs 1, 2 and 3 are found among the steps of a curve too, but only at its very start.
bool isNamedBySteps(const Listing &series, const Series &curve)
{
    const qint64 last = curve.points.last().step;
    return stepInName(series.last()).value_or(-1) >= last / 2 &&
           pointAtStep(curve, stepInName(series.first())) &&
           std::ranges::all_of(series, [&](const FileEntry &checkpoint) {
               const std::optional<qint64> step = stepInName(checkpoint);
               return step && (*step > last || pointAtStep(curve, step));
           });
}

/// `series` is sorted by time.
Listing bestAndUndecided(const Listing &series, const Retention &retention, const Series &curve,
                         bool isFinal)
{
    if (curve.points.isEmpty())
        return series;
    const bool usesSteps = isNamedBySteps(series, curve);
    if (!usesSteps && !hasClockTimes(curve))
        return series;
    Listing kept;
    const FileEntry *best = nullptr;
    double lowest = 0;
    for (const FileEntry &checkpoint : series) {
        const Point *point = usesSteps ? pointAtStep(curve, stepInName(checkpoint))
                                       : pointNearInTime(curve, checkpoint);
        if (!point || (!usesSteps && !isFinal && secondsOf(checkpoint) > curve.points.last().time))
            kept.append(checkpoint);
        if (!point || std::isnan(point->value))
            continue;
        const double score = retention.isLowestBest ? point->value : -point->value;
        if (!best || score <= lowest) {
            best = &checkpoint;
            lowest = score;
        }
    }
    return best ? kept + Listing{*best} : series;
}

} // namespace

Result<Series> findCurve(const Scalars &scalars, const QString &name)
{
    const QList<Curve> curves = curvesOf(scalars);
    if (const Curve *curve = findCurve(curves, name))
        return curve->series;
    // Saved rules may name the folder of one start, as in version_0/loss.
    for (const auto &[key, series] : scalars.series.asKeyValueRange()) {
        if (key.folder.section(u'/', -1) + u'/' + key.tag == name)
            return series;
    }
    QStringList names;
    for (const Curve &curve : curves)
        names.append(curve.name);
    return Error{ErrorCode::NotFound, Tr::tr("The run has logged no curve named “%1”.").arg(name),
                 names.isEmpty() ? Tr::tr("Log it for TensorBoard, or keep the newest instead.")
                                 : Tr::tr("Choose one of: %1.").arg(names.mid(0, 20).join(u", "))};
}

Retention proposeRetention(const Scalars &scalars)
{
    static const QRegularExpression heldOut(
        uR"((\A|[^a-z])(val|valid|validation|eval|test|dev|metrics)[^a-z])"_s);
    static const QRegularExpression lowIsGood(uR"(loss|err|perplexity|ppl|[wc]er\b|mse|mae)"_s);
    static const QRegularExpression highIsGood(
        uR"(acc|f1|map|auc|iou|bleu|rouge|dice|psnr|reward)"_s);
    const QList<Curve> curves = curvesOf(scalars);
    for (const QRegularExpression *kind : {&lowIsGood, &highIsGood}) {
        for (const Curve &curve : curves) {
            if (curve.name.toLower().contains(heldOut) && curve.name.toLower().contains(*kind))
                return {1, curve.name, kind == &lowIsGood};
        }
    }
    return {1};
}

std::optional<BestCheckpoint> findBestCheckpoint(Listing checkpoints, const Series &curve,
                                                 bool isLowestBest)
{
    using Basis = BestCheckpoint::Basis;
    if (checkpoints.isEmpty())
        return {};
    std::ranges::sort(checkpoints, {}, [](const FileEntry &one) {
        return std::tuple(one.modifiedNs, one.path.size(), one.path);
    });
    QHash<QString, Listing> allSeries;
    Listing longest;
    std::optional<BestCheckpoint> named;
    for (const FileEntry &checkpoint : std::as_const(checkpoints)) {
        if (baseName(checkpoint.path).toLower().contains("best"))
            named = {checkpoint.path, Basis::Name};
        if (Listing &series = allSeries[seriesOf(checkpoint)] << checkpoint;
            series.size() >= longest.size())
            longest = series;
    }
    if (named)
        return named;
    const Listing best = bestAndUndecided(longest, {0, {}, isLowestBest}, curve, true);
    if (longest.size() > 1 && best.size() < longest.size())
        return BestCheckpoint{best.last().path, Basis::Curve};
    return BestCheckpoint{checkpoints.last().path,
                          checkpoints.size() == 1 ? Basis::Only : Basis::Newest};
}

QSet<QByteArray> surplusCheckpoints(const Listing &checkpoints, const Retention &retention,
                                    const Series &curve, bool isFinal)
{
    if (retention.keepsAll())
        return {};
    QHash<QString, Listing> allSeries;
    for (const FileEntry &checkpoint : checkpoints)
        allSeries[seriesOf(checkpoint)].append(checkpoint);
    QSet<QByteArray> surplus;
    for (Listing &series : allSeries) {
        std::ranges::sort(series, {}, [](const FileEntry &checkpoint) {
            return std::tuple(checkpoint.modifiedNs, checkpoint.path.size(), checkpoint.path);
        });
        for (qsizetype index = 0; index < series.size() - retention.newest; ++index)
            surplus.insert(series[index].path);
        if (!retention.metric.isEmpty()) {
            for (const FileEntry &kept : bestAndUndecided(series, retention, curve, isFinal))
                surplus.remove(kept.path);
        }
    }
    return surplus;
}

} // namespace td
