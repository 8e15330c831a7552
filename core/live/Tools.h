#pragma once

#include "core/base/Context.h"
#include "core/live/Events.h"
#include "core/run/Run.h"

/// Gives a Live JupyterLab or debugpy while it runs. The tool is installed in a layer on top of the
/// project's image, and copied from there into a folder that only the tool itself looks into.
namespace td::live {

QString toolTitle(Tool tool);

/// False, and nothing is done, unless the server has that layer from an earlier time.
Result<bool> addKnownTool(Tool tool, const RunRef &live, const Context &context);
/// Where no engine has the image, pip runs inside the Live instead.
Result<> addTool(Tool tool, const RunRef &live, Machine &desktop, const Context &context);

} // namespace td::live
