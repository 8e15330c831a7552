#include "ui/widgets/PlotAxis.h"

#include <cmath>

namespace td::ui {
namespace {

double roundStep(double least, PlotAxis::Unit unit)
{
    constexpr double kDay = 86400;
    if (unit == PlotAxis::Unit::Seconds) {
        for (const int step :
             {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200}) {
            if (step >= least)
                return step;
        }
    }
    const double size = unit == PlotAxis::Unit::Seconds ? kDay : 1;
    const double wanted = std::max(least / size, unit == PlotAxis::Unit::Any ? 0.0 : 1.0);
    const double decade = std::pow(10, std::floor(std::log10(wanted)));
    for (const int factor : {1, 2, 5}) {
        if (factor * decade >= wanted)
            return factor * decade * size;
    }
    return 10 * decade * size;
}

QList<double> multiplesOf(double step, double from, double to)
{
    constexpr int kMost = 100; // Beyond the precision of a double, adding 1 changes nothing.
    QList<double> values;
    const double first = std::ceil(from / step - 1e-9);
    for (int index = 0; index < kMost && (first + index) * step <= to + step * 1e-9; ++index)
        values.append((first + index) * step + 0.0);
    return values;
}

} // namespace

double PlotAxis::position(double value) const
{
    return !isLog ? value : value > 0 ? std::log10(value) : qQNaN();
}

double PlotAxis::value(double position) const
{
    return isLog ? std::pow(10, position) : position;
}

QString PlotAxis::label(double position) const
{
    return categories.isEmpty() ? format(value(position)) : categories.value(qRound(position));
}

QList<double> PlotAxis::ticks(double from, double to, int most) const
{
    most = std::max(most, 2);
    if (!categories.isEmpty() || (isLog && to - from >= 2))
        return multiplesOf(roundStep((to - from) / most, Unit::Whole), from, to);
    QList<double> values;
    if (isLog && to - from >= 0.9) {
        for (const double decade : multiplesOf(1, from - 1, to))
            values << std::pow(10, decade) << 2 * std::pow(10, decade) << 5 * std::pow(10, decade);
    } else {
        values =
            multiplesOf(roundStep((value(to) - value(from)) / most, unit), value(from), value(to));
    }
    for (double &tick : values)
        tick = position(tick);
    values.removeIf([=](double tick) { return !(tick >= from - 1e-9 && tick <= to + 1e-9); });
    return values;
}

} // namespace td::ui
