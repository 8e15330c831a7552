#pragma once

#include "core/project/Spec.h"

namespace td {

/// Reads the text of a traindock.yaml. Errors name the line. `defaultName` serves if there is no
/// `name`.
Result<Spec> parseSpec(const QString &text, const QString &defaultName);

} // namespace td
