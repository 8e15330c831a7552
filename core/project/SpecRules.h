#pragma once

#include "core/project/Spec.h"

namespace td {

// The rules for values, shared by the file's reader and the form.

constexpr qint64 kSmallestSize = qint64(6) << 20; ///< Docker's least memory limit.
constexpr int kMaxGpus = 1024;
constexpr int kLongestGraceSeconds = 3600;
constexpr int kMostRetries = 100;

/// Empty text means no size.
Result<std::optional<qint64>> parseSizeSetting(const QString &text);
/// Reads `0`, `2`, `all`, `[0, 1]` or `0,1`.
Result<GpuRequest> parseGpuRequest(const QString &text);

/// Reads `90`, `90s` or `5m`, as seconds. Empty text means the default.
Result<int> parseGrace(const QString &text);
/// Empty text means no limit.
Result<std::optional<double>> parseCpus(const QString &text);
/// Reads `8h`, `90m`, `1h30m`, `1.5h` or `2d`, as seconds. Empty text means no limit.
Result<std::optional<int>> parseTimeLimit(const QString &text);
/// Empty text means none.
Result<int> parseRetries(const QString &text);
/// Reads numbers between commas or spaces.
Result<QList<int>> parsePorts(const QString &text);

struct SpecProblem
{
    SpecKey key;
    Error error;
    qsizetype item = -1; ///< Which entry of a list or map is at fault.
};

/// The first thing that makes a Spec unusable whatever the image and the server.
std::optional<SpecProblem> findProblem(const Spec &spec);

} // namespace td
