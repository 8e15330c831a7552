#pragma once

#include "core/base/Json.h"
#include "core/base/Result.h"

/// The JSON Schema with which editors complete and check traindock.yaml.
namespace td {

/// Its descriptions are in the app's language.
Json specSchema();

/// Brings the copy in the user's data folder up to date, and gives the line for VS Code's
/// settings.json that applies it to every traindock.yaml. Projects are shared, so nothing in a
/// project names that copy.
Result<QString> installSpecSchema();

} // namespace td
