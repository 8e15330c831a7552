#include "core/metrics/Curves.h"

#include <QCollator>
#include <QRegularExpression>

#include <cmath>

namespace td {
namespace {

bool isLoss(const Curve &curve)
{
    return curve.tag.contains(u"loss", Qt::CaseInsensitive);
}

bool isHeldOut(const QString &name)
{
    static const QRegularExpression words(
        uR"((?i)(\A|[^a-z])(val|valid|validation|eval|test|dev|metrics)([^a-z]|\z))"_s);
    return name.contains(words);
}

bool isScore(const QString &name)
{
    static const QRegularExpression words(
        uR"((?i)acc|map|f1|auc|iou|bleu|rouge|dice|psnr|reward|score|top-?_?1|perplexity|ppl|[wc]er\b)"_s);
    return name.contains(words) && !name.contains(u"loss", Qt::CaseInsensitive);
}

int interestOf(const Curve &curve)
{
    if (curve.tag.contains(u"vs_iterations"))
        return 0;
    if (isLoss(curve))
        return isHeldOut(curve.name) && !curve.name.startsWith(u"metrics/") ? 2 : 5;
    if (isScore(curve.tag))
        return isHeldOut(curve.name) ? 4 : 3;
    return 1;
}

/// Without the folders that a framework makes anew at each start.
QStringList lastingFolders(const QString &path)
{
    static const QRegularExpression ofOneStart(
        uR"((?:\A|\D)20\d\d[-_.]?[01]\d[-_.]?[0-3]\d|\A\d\d[-_:.]\d\d[-_:.]\d\d|\A[A-Z][a-z]{2}\d\d_\d\d-\d\d|\A\d{10}|\A(version_\d+|checkpoint-\d+)\z)"_s);
    static const QRegularExpression counted(uR"(\A(exp|train)\K\d+\z)"_s);
    QStringList folders = path.split(u'/', Qt::SkipEmptyParts);
    folders.removeIf([](const QString &folder) { return folder.contains(ofOneStart); });
    for (QString &folder : folders)
        folder.remove(counted);
    return folders;
}

/// A series, or several of which each goes on from the one before.
struct Stretch
{
    QString folder; ///< That of the latest.
    Series series;
};

void extend(Series &series, const Series &later)
{
    series.passed = 0;
    series.stride = 1;
    for (const Point &point : later.points) {
        series.add(point);
        series.stride = 1; // Both are thinned already.
    }
    for (const std::optional<Point> &extreme : {later.lowest, later.highest}) {
        if (extreme)
            series.noteExtreme(*extreme);
    }
}

/// One that begins at the start again is a training of its own, such as the next fold.
QList<Stretch> joinStretches(QList<Stretch> parts)
{
    constexpr double kEarliestClockTime = 1e9;
    if (parts.size() == 1)
        return parts;
    QCollator natural(QLocale::English); // The C locale has no numeric mode.
    natural.setNumericMode(true);
    const auto beginning = [](const Stretch &part) { return part.series.points.first().time; };
    std::ranges::stable_sort(parts, std::ref(natural), &Stretch::folder);
    if (std::ranges::all_of(
            parts, [&](const Stretch &part) { return beginning(part) > kEarliestClockTime; }))
        std::ranges::stable_sort(parts, {}, beginning);
    QList<Stretch> joined;
    for (const Stretch &part : std::as_const(parts)) {
        if (joined.isEmpty() ||
            part.series.points.first().step <= joined.last().series.points.first().step) {
            joined.append(part);
        } else {
            extend(joined.last().series, part.series);
        }
    }
    return joined;
}

/// The last folder of each path if those differ, or else all that the paths do not have in common.
QStringList distinctEndings(QList<QStringList> paths)
{
    const auto allShare = [&paths](const auto &part) {
        return std::ranges::all_of(paths, [&](const QStringList &path) {
            return !path.isEmpty() && part(path) == part(paths.first());
        });
    };
    while (allShare([](const QStringList &path) { return path.last(); }))
        std::ranges::for_each(paths, [](QStringList &path) { path.removeLast(); });
    while (allShare([](const QStringList &path) { return path.first(); }))
        std::ranges::for_each(paths, [](QStringList &path) { path.removeFirst(); });
    QStringList lasts;
    QStringList wholes;
    for (const QStringList &path : std::as_const(paths)) {
        lasts.append(path.value(path.size() - 1));
        wholes.append(path.join(u'/'));
    }
    return QStringList(lasts).removeDuplicates() == 0 ? lasts : wholes;
}

QList<Curve> curvesOfTag(const QString &tag, const QMap<QStringList, QList<Stretch>> &byPlace)
{
    const auto below = [](const QString &folder, const QString &name) {
        return folder.isEmpty() ? name : folder + u'/' + name;
    };
    const QStringList prefixes = distinctEndings(byPlace.keys());
    QList<Curve> curves;
    for (qsizetype place = 0; const QList<Stretch> &parts : byPlace) {
        const QList<Stretch> stretches = joinStretches(parts);
        QList<QStringList> folders;
        for (const Stretch &stretch : stretches)
            folders.append(stretch.folder.split(u'/'));
        const QStringList starts = distinctEndings(folders);
        // The latest has the plain name. Two files in one folder are taken for the same numbers.
        curves.append({below(prefixes[place], tag), tag, stretches.last().series});
        for (qsizetype index = 0; index < stretches.size() - 1; ++index) {
            if (!starts[index].isEmpty() && stretches[index].folder != stretches[index + 1].folder)
                curves.append({below(prefixes[place], below(starts[index], tag)), tag,
                               stretches[index].series});
        }
        ++place;
    }
    return curves;
}

} // namespace

QList<Curve> curvesOf(const Scalars &scalars)
{
    QSet<QString> inEvents;
    for (const Scalars::Key &key : scalars.series.keys()) {
        if (key.file.isEmpty())
            inEvents.insert(key.tag);
    }
    QMap<QString, QMap<QStringList, QList<Stretch>>> byTag;
    QHash<QString, QStringList> lasting;
    for (const auto &[key, series] : scalars.series.asKeyValueRange()) {
        if (!lasting.contains(key.folder))
            lasting.insert(key.folder, lastingFolders(key.folder));
        // Frameworks often write the same numbers in both forms.
        if (key.file.isEmpty() || !inEvents.contains(key.tag))
            byTag[key.tag][lasting[key.folder]].append({key.folder, series});
    }
    QMap<int, QList<Curve>> byInterest;
    for (const auto &[tag, byPlace] : byTag.asKeyValueRange()) {
        for (const Curve &curve : curvesOfTag(tag, byPlace))
            byInterest[-interestOf(curve)].append(curve);
    }
    QList<Curve> curves;
    for (const QList<Curve> &some : std::as_const(byInterest))
        curves += some;
    // A second loss says less than a first score.
    const auto score = std::ranges::find_if_not(curves, isLoss);
    if (score != curves.end() && score != curves.begin())
        std::rotate(curves.begin() + 1, score, score + 1);
    return curves;
}

const Curve *findCurve(const QList<Curve> &curves, const QString &name)
{
    if (const auto named = std::ranges::find(curves, name, &Curve::name); named != curves.end())
        return &*named;
    const auto fits = [&name](const Curve &curve) { return curve.tag == name; };
    return std::ranges::count_if(curves, fits) == 1 ? &*std::ranges::find_if(curves, fits)
                                                    : nullptr;
}

QString findNanLoss(const QList<Curve> &curves)
{
    for (const Curve &curve : curves) {
        if (isLoss(curve) && std::isnan(curve.series.points.last().value))
            return curve.name;
    }
    return {};
}

bool seemsLowestBest(const QString &metric)
{
    static const QRegularExpression words(
        uR"((?i)loss|err|perplexity|ppl|(\b|_)([wc]er|r?mse|mae|mape|fid|nll)(\b|_))"_s);
    return metric.contains(words);
}

Goal proposeGoal(const QStringList &metrics)
{
    for (const bool needsHeldOut : {true, false}) {
        for (const auto isKind : {isScore, seemsLowestBest}) {
            for (const QString &name : metrics) {
                if (isKind(name) && (isHeldOut(name) || !needsHeldOut))
                    return {name, seemsLowestBest(name)};
            }
        }
    }
    return {};
}

QString Digest::toText(qsizetype most) const
{
    QStringList parts;
    for (const Metric &metric : metrics.mid(0, most))
        parts.append(metric.name.mid(metric.name.startsWith(u"metrics/") ? 8 : 0) + u' ' +
                     formatScalar(metric.last));
    return parts.join(u"  ·  ");
}

double Digest::best(const Goal &goal) const
{
    const auto found = std::ranges::find(metrics, goal.metric, &Metric::name);
    return found == metrics.end() ? qQNaN() : goal.isLowestBest ? found->lowest : found->highest;
}

Digest digestOf(const Scalars &scalars)
{
    constexpr qsizetype kCurvePoints = 40;
    const Point none{0, qQNaN()};
    Digest digest;
    const QList<Curve> curves = curvesOf(scalars);
    for (const auto &[name, tag, series] : curves)
        digest.metrics.append({name, series.points.last().value, series.lowest.value_or(none).value,
                               series.highest.value_or(none).value});
    const QList<Point> points = curves.value(0).series.points;
    const qsizetype count = std::min(points.size(), kCurvePoints);
    for (qsizetype index = 0; index < count; ++index)
        digest.loss.append(points[index * (points.size() - 1) / std::max<qsizetype>(count - 1, 1)]);
    return digest;
}

} // namespace td
