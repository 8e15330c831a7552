#pragma once

#include "core/base/Command.h"
#include "core/base/Result.h"
#include "core/base/Tr.h"
#include "core/project/Spec.h"

#include <chrono>

namespace td {

/// Where a dashboard's container has what dashboard.sh reads, and the port that it answers on.
inline const QString kDashboardMounts = u"/traindock"_s;
constexpr quint16 kDashboardPort = 6006;
// The exit codes of dashboard.sh.
constexpr int kDashboardMissing = 127;
constexpr int kDashboardUseless = 75;

/// How one kind of dashboard is run from a training image.
struct DashboardProgram
{
    QString title;
    QString readyPath; ///< Answers 200 once it is up.
    QString install;   ///< A line for a Dockerfile that lacks it.
};

/// Exits with kDashboardMissing if the image lacks the program.
Command findCommand(DashboardKind kind);
/// Serves until the training has ended and nobody has fetched anything for `linger`.
Command serveCommand(DashboardKind kind, std::chrono::seconds linger, bool endsIfUseless);

Error notInImage(const DashboardProgram &program);
/// The same where the server's own environment lacks it.
Error notOnServer(const DashboardProgram &program, const QString &server);
Error notAnswering(const DashboardProgram &program, const QString &server);

/// Fails for DashboardKind::None.
Result<DashboardProgram> dashboardProgram(DashboardKind kind);

} // namespace td
