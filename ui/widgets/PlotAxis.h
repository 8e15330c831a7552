#pragma once

#include <QStringList>

#include <functional>

namespace td::ui {

/// How one direction of a plot is scaled and labelled.
struct PlotAxis
{
    enum class Unit { Any, Whole, Seconds };

    std::function<QString(double)> format;
    Unit unit = Unit::Any;
    bool isLog = false;
    QStringList categories = {}; ///< If there are any, the values are their indexes.

    /// A value's place along the axis. On a log scale that is NaN unless the value is above 0.
    [[nodiscard]] double position(double value) const;
    [[nodiscard]] double value(double position) const;
    [[nodiscard]] QString label(double position) const;
    /// The positions of round values between two positions; about `most` of them, or fewer.
    [[nodiscard]] QList<double> ticks(double from, double to, int most) const;
};

} // namespace td::ui
