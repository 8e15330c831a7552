#include "core/share/Share.h"

#include "core/run/RunList.h"
#include "core/ssh/SshConfig.h"

namespace td {
namespace {

/// The hops of a ProxyJump, outermost first, with those that their own settings add.
Result<QStringList> realJumps(const QString &proxyJump, const QString &sshConfigFile, int depth,
                              const Context &context)
{
    QStringList jumps;
    for (const QString &hop : proxyJump.split(u',', Qt::SkipEmptyParts)) {
        TD_TRY(address, parseSshAddress(hop));
        TD_TRY(target, resolveSshTarget(address, sshConfigFile, context));
        if (jumps.isEmpty() && depth > 0) {
            TD_TRY(outer, realJumps(target.proxyJump, sshConfigFile, depth - 1, context));
            jumps = outer;
        }
        const SshAddress real{
            target.hostName, {}, target.port == 22 ? std::nullopt : std::optional(target.port)};
        jumps.append(real.toText());
    }
    return jumps;
}

} // namespace

Result<Link> shareRun(Machine &server, const std::optional<SshAddress> &address,
                      const QString &sshConfigFile, const Run &run, const Context &context,
                      FileSharing files)
{
    // First, so that sharing can be ended even if the dashboard no longer starts.
    TD_TRY(filesPort, setFileSharing(server, run, files, context));
    TD_TRY(port, startDashboard(server, sharedDashboardOf(run), context));
    Link link{QSysInfo::machineHostName(),
              22,
              run.record.id,
              port,
              run.record.dashboard,
              run.record.name};
    link.filesPort = filesPort;
    if (address) {
        TD_TRY(target, resolveSshTarget(*address, sshConfigFile, context));
        TD_TRY(jumps, realJumps(target.proxyJump, sshConfigFile, 3, context));
        link.host = target.hostName;
        link.sshPort = target.port;
        link.jumps = jumps;
    }
    return link;
}

std::optional<SavedServer> knownServerOf(const Link &link, const Settings &settings,
                                         const QString &sshConfigFile, const Context &context)
{
    QList<SavedServer> candidates = settings.servers;
    for (const QString &alias : sshConfigAliases(sshConfigFile, context))
        candidates.append({alias, {alias}});
    for (const SavedServer &candidate : std::as_const(candidates)) {
        const auto target = resolveSshTarget(candidate.address, sshConfigFile, context);
        if (target && target->port == link.sshPort &&
            target->hostName.compare(link.host, Qt::CaseInsensitive) == 0)
            return candidate;
    }
    return {};
}

Result<> watchLink(Machine &server, const Link &link, const UrlSink &publish,
                   const Context &context)
{
    TD_CHECK(server.host().connect(context));
    const auto run = findRun(server, link.run, {context.stop});
    if (run && run->record.dashboard != DashboardKind::None)
        return watchDashboard(server, *run, publish, context);
    DashboardContainer dashboard;
    dashboard.title = link.name.isEmpty() ? link.run : link.name;
    dashboard.kind = link.dashboard;
    dashboard.port = link.port;
    return watchPort(server.host(), dashboard, publish, context);
}

} // namespace td
