#pragma once

#include "core/dashboard/DashboardContainer.h"

#include <QUrl>

namespace td {

constexpr quint16 kPreferredLocalPort = 16006;

using UrlSink = std::function<void(const QUrl &)>;

/// Starts the dashboard if need be, forwards it, and publishes its local URL once it answers. Keeps
/// it forwarded, and from ending, until this is stopped or the side container goes away. After a
/// lost link it publishes the same URL again.
Result<> watchDashboard(Machine &server, const DashboardContainer &dashboard,
                        const UrlSink &publish, const Context &context);

Result<> watchDashboard(Machine &server, const Run &run, const UrlSink &publish,
                        const Context &context);

/// The same without Docker, for a dashboard that someone else has started. Only its title, kind,
/// port and linger count.
Result<> watchPort(Host &host, const DashboardContainer &dashboard, const UrlSink &publish,
                   const Context &context);

} // namespace td
