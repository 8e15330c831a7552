#pragma once

#include "core/metrics/EventReader.h"

#include <QMap>

#include <optional>

namespace td {

/// The points of one tag. Beyond kMostPoints it is thinned evenly, and always has its latest point.
struct Series
{
    static constexpr qsizetype kMostPoints = 1000;

    QList<Point> points;
    qint64 stride = 1; ///< One point in so many is kept.
    qint64 passed = 0; ///< How many have come since the last that is kept for good.
    /// Of all finite points, also those that thinning has dropped.
    std::optional<Point> lowest = {};
    std::optional<Point> highest = {};

    /// As in TensorBoard, a step that goes back replaces all from there on.
    void add(Point point);
    void noteExtreme(Point point);
};

/// The numbers that one run has logged, by where it has put them. See curvesOf().
struct Scalars
{
    static constexpr qsizetype kMostSeries = 500;

    /// As TensorBoard has them: the folder of the event file, which it calls a run, and the tag.
    struct Key
    {
        QString folder;
        QString tag;
        QString file = {}; ///< Its path, if the numbers are from a text file.
        bool operator==(const Key &) const = default;
        bool operator<(const Key &other) const
        {
            return std::tie(tag, folder, file) < std::tie(other.tag, other.folder, other.file);
        }
    };

    QMap<Key, Series> series;

    void add(const Key &key, Point point, bool isCertain);
    /// With an empty path, those of all event files.
    void removeThoseOf(const QString &file);
};

QString formatScalar(double value);

} // namespace td
