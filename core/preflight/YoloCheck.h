#pragma once

#include "core/plan/LaunchPlan.h"

namespace td {

/// How a command names a data YAML. Paths are absolute, in the container.
struct YoloCall
{
    QString named;              ///< As the command has it.
    QString folder;             ///< Where the program starts.
    QString script;             ///< Empty if it is not a Python file.
    bool isUltralytics = false; ///< By its `data=X`.
};

/// Empty if the command names none, or may make or move files before it does.
std::optional<YoloCall> findYoloCall(const QString &command, const QString &workDir);

/// Warns through the context's reporter if the command names a YOLO data file whose train or val
/// path will not exist in the container. `holder` has the image; nothing is shipped or uploaded
/// yet.
Result<> checkYoloData(const LaunchFacts &facts, Machine &holder, Machine &server,
                       const Context &context);

} // namespace td
