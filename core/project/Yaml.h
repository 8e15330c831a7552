#pragma once

#include "core/base/Json.h"

namespace td {

/// Another tool's YAML as JSON, with each scalar as a text and with merge keys applied. Null if it
/// is not valid, or if its aliases make it huge.
Json parseYaml(const QString &text);

} // namespace td
