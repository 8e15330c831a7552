#pragma once

#include <QString>

namespace td::test {

/// Writes the projects `training`, `waiting` and `ended` below `folder`. The second waits for the
/// GPU that the first has.
void writeUpgradeProjects(const QString &folder);
/// Uses this build on the three runs of those projects, which the first release has launched.
void useRunsOfVersion1(const QString &folder);

} // namespace td::test
