#pragma once

#include "core/sync/Listing.h"

#include <QMap>

namespace td {

/// The copies that a disk which ignores case, such as one of Windows', would mix up with another
/// entry. Each comes with the path that is there already, or that is copied before it.
QMap<QByteArray, QByteArray> findCaseClashes(const Listing &copies, const Listing &present);

} // namespace td
