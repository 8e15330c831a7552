#pragma once

#include "core/results/SourcePlace.h"
#include "core/services/Workspace.h"

namespace td::ui {

class Banner;

/// Opens a place that a run's output names in the user's editor: in `localFile` if that is given
/// and exists, and otherwise as findSourceFile() decides. What there is to say goes to the banner.
void openSource(Workspace &workspace, const RunRef &subject, const SourcePlace &place,
                Banner *banner, const QString &localFile = {});

} // namespace td::ui
