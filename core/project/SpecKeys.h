#pragma once

#include "core/project/KeyTable.h"
#include "core/project/Spec.h"

namespace td {

/// The top-level keys of traindock.yaml, and through their shapes all the keys below them.
const KeyTable<Spec> &specKeys();

} // namespace td
