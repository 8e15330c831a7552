#pragma once

#include "core/metrics/EventReader.h"
#include "core/project/Spec.h"

/// Reads curves and parameters from the text files that frameworks write.
namespace td {

using PointSink = std::function<void(const QString &tag, Point point)>;

/// Reads a CSV or JSON Lines file line by line, and remembers what it needs to go on later.
struct LineReader
{
    /// The file's name suggests metrics, so rows with no step count by their order.
    bool countsRows = false;
    QByteArray header = {}; ///< Of a CSV file.
    qint64 rows = 0;

    /// Both take whole lines, and give false if the file holds no curves.
    bool takeCsv(const QByteArray &lines, const PointSink &sink);
    bool takeJsonLines(const QByteArray &lines, const PointSink &sink);
};

/// Hugging Face's Trainer writes this file anew at each save.
void readTrainerState(const QByteArray &text, const PointSink &sink);

/// Nested keys are joined with dots. Keys that look like secrets are left out.
Parameters readParameterFile(const QByteArray &yaml);

} // namespace td
