#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

#include <QUrl>

namespace td {

constexpr quint16 kPreferredLocalPort = 16006;

/// Whether an image on `machine` can serve this kind of dashboard.
Result<> checkDashboard(DashboardKind kind, Machine &machine, const Image &image,
                        const Context &context);

/// Starts the run's side container unless it is up. It serves the outputs folder, read-only, on
/// the server's loopback, and outlives the training.
Result<> startDashboard(Machine &server, const Run &run, const Context &context);

/// Starts the dashboard if need be, forwards it, and publishes its local URL once it answers.
/// Keeps it forwarded until it is stopped or the side container goes away. After a lost link it
/// publishes the same URL again.
Result<> watchDashboard(Machine &server, const Run &run,
                        const std::function<void(const QUrl &)> &publish, const Context &context);

} // namespace td
