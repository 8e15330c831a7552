#pragma once

#include "core/base/Json.h"

namespace td {

/// A TOML document as JSON, so that the same readers serve. Null if it is not valid.
Json parseToml(const QString &text);

} // namespace td
