#pragma once

#include "core/host/Host.h"
#include "core/metrics/MetricFiles.h"
#include "core/run/Run.h"

namespace td {

/// Fetches only what the run's files have gained, and keeps the result in this computer's cache.
/// Gives whether anything has changed. After an error, what was read until then stays.
Result<bool> refreshMetrics(Host &host, const Run &run, RunMetrics &metrics,
                            const Context &context);

/// As the last refresh left them; empty if there was none.
RunMetrics cachedMetrics(const Run &run);
/// From the cache if the run had ended by then, and otherwise refreshed.
Result<RunMetrics> readMetrics(Host &host, const Run &run, const Context &context);

/// Why a run has no curves, and how to get some.
Error explainNoCurves(const Run &run, const RunMetrics &metrics);

} // namespace td
