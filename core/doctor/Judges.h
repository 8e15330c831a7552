#pragma once

#include "core/doctor/ServerCheck.h"

/// One for each topic of the checklist. Each gives nothing where its topic does not apply.
namespace td::doctor::judge {

using OptionalCheck = std::optional<Check>;

/// A failed check in the error's own words.
Check failure(Topic topic, Fault fault, const Error &error, const Cure &cure = {});

// In Checklist.cpp.
OptionalCheck login(const ServerReport &report);
OptionalCheck forwarding(const ServerReport &report);
OptionalCheck tools(const ServerReport &report);
OptionalCheck runFolder(const ServerReport &report);
OptionalCheck dockerSpace(const ServerReport &report);

// In DockerJudges.cpp.
OptionalCheck docker(const ServerReport &report);
OptionalCheck confinement(const ServerReport &report);
OptionalCheck storage(const ServerReport &report);
OptionalCheck daemonJson(const ServerReport &report);

// In PlatformJudges.cpp.
OptionalCheck scriptRuntime(const ServerReport &report);
OptionalCheck slurm(const ServerReport &report);
OptionalCheck logout(const ServerReport &report);

// In NvidiaJudges.cpp.
OptionalCheck driver(const ServerReport &report);
OptionalCheck toolkit(const ServerReport &report);
OptionalCheck leftovers(const ServerReport &report);
OptionalCheck gpuTrial(const ServerReport &report);

} // namespace td::doctor::judge
