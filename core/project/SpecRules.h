#pragma once

#include "core/project/Spec.h"

namespace td {

// The rules for values, shared by the file's reader and the form.

/// Empty text means no size.
Result<std::optional<qint64>> parseSizeSetting(const QString &text);
/// Reads `0`, `2`, `all`, `[0, 1]` or `0,1`.
Result<GpuRequest> parseGpuRequest(const QString &text);

struct SpecProblem
{
    SpecKey key;
    Error error;
    qsizetype item = -1; ///< Which entry of a list or map is at fault.
};

/// The first thing that makes a Spec unusable whatever the image and the server.
std::optional<SpecProblem> findProblem(const Spec &spec);

} // namespace td
