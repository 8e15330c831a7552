#pragma once

#include "core/diagnosis/Finding.h"
#include "core/diagnosis/Rescue.h"
#include "core/usage/Reading.h"

namespace td::usage {

/// How long something has to last before it is worth a word, in seconds.
struct Patience
{
    double warmUp = 120; ///< From the start, in which models and data are still being loaded.
    double gpus = 60;
    double silence = 30 * 60;
};

/// What advice goes by.
struct Observations
{
    Spec spec = {};
    bool isTraining = true;       ///< A shell may idle.
    QList<Reading> readings = {}; ///< The latest, oldest first, with no gap between them.
    int cores = 0;                ///< That the container may use.
    QString logEnding = {};
    std::optional<double> silentFor = {}; ///< Seconds with no new log line and no changed output.
    QString nanScalar = {};               ///< A loss in the event files whose last value is NaN.
    diagnosis::Strays strays = {};
};

/// A pure function. Empty for a healthy run.
QList<diagnosis::Finding> advise(const Observations &seen, const Patience &patience = {});

} // namespace td::usage
