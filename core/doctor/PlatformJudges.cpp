#include "core/doctor/Judges.h"
#include "core/machine/Logout.h"

namespace td::doctor::judge {

OptionalCheck scriptRuntime(const ServerReport &report)
{
    if (!report.scripts)
        return {};
    const bool isHost = report.scripts->engine.isHost();
    const Topic topic = isHost ? Topic::Environment : Topic::Apptainer;
    const Result<QString> &found = report.scripts->runtime;
    if (!found)
        return failure(topic, isHost ? Fault::NoEnvironment : Fault::ApptainerMissing,
                       found.error());
    const QString others = report.scripts->environments.join(u", ");
    if (found->isEmpty()) {
        return Check{
            topic, State::Warning, Tr::tr("A login shell there has no Python."),
            Fault::NoEnvironment,
            Tr::tr("Edit the server, and name a conda environment, a virtual one or modules.")};
    }
    return Check{topic, State::Ok,
                 others.isEmpty() ? *found : Tr::tr("%1. conda also has: %2").arg(*found, others)};
}

OptionalCheck slurm(const ServerReport &report)
{
    if (!report.scripts || !report.scripts->cluster)
        return {};
    const Result<ClusterStatus> &status = *report.scripts->cluster;
    if (!status)
        return failure(Topic::Slurm, Fault::SlurmDown, status.error());
    return Check{
        Topic::Slurm, State::Ok,
        Tr::tr("The cluster %1, with %2").arg(report.scripts->engine.cluster, status->summary())};
}

OptionalCheck logout(const ServerReport &report)
{
    const Engine engine = report.engine();
    const bool isPodman = engine.kind == RuntimeKind::Podman;
    const auto problem =
        logoutProblem(report.system.endedAtLogout, engine, report.account.user, report.server);
    if (problem) {
        return Check{Topic::Logout,
                     State::Warning,
                     problem->message,
                     Fault::EndsAtLogout,
                     problem->remedy,
                     {},
                     {isPodman ? QStringList{lingerCommand(report.account.user)} : QStringList()}};
    }
    if (isPodman && engine.rootless)
        return Check{Topic::Logout, State::Ok, Tr::tr("Runs go on")};
    return {};
}

} // namespace td::doctor::judge
