#include "core/metrics/Scalars.h"

#include "core/base/Tr.h"

#include <cmath>

namespace td {

void Series::noteExtreme(Point point)
{
    if (!std::isfinite(point.value))
        return;
    if (!lowest || point.value < lowest->value)
        lowest = point;
    if (!highest || point.value > highest->value)
        highest = point;
}

void Series::add(Point point)
{
    if (passed > 0)
        points.removeLast();
    if (!points.isEmpty() && points.last().step >= point.step) {
        points.erase(std::ranges::lower_bound(points, point.step, {}, &Point::step), points.end());
        passed = stride - 1;
    }
    if ((lowest && lowest->step >= point.step) || (highest && highest->step >= point.step)) {
        const std::array former{std::exchange(lowest, {}), std::exchange(highest, {})};
        for (const std::optional<Point> &extreme : former) {
            if (extreme && extreme->step < point.step)
                noteExtreme(*extreme);
        }
        for (const Point &kept : std::as_const(points))
            noteExtreme(kept);
    }
    noteExtreme(point);
    points.append(point);
    passed = (passed + 1) % stride;
    if (passed > 0 || points.size() <= kMostPoints)
        return;
    // Their number is odd, so both the first and the latest stay.
    for (qsizetype index = 0; 2 * index < points.size(); ++index)
        points[index] = points[2 * index];
    points.resize((points.size() + 1) / 2);
    stride *= 2;
}

void Scalars::add(const Key &key, Point point, bool isCertain)
{
    if (const auto known = series.find(key); known != series.end())
        known->add(point);
    else if (isCertain && series.size() < kMostSeries)
        series[key].add(point);
}

void Scalars::removeThoseOf(const QString &file)
{
    series.removeIf(
        [&file](QMap<Key, Series>::iterator entry) { return entry.key().file == file; });
}

QString formatScalar(double value)
{
    return std::isnan(value) ? u"NaN"_s : QString::number(value, 'g', 4);
}

} // namespace td
