#pragma once

#include "core/runtime/script/ApptainerRuntime.h"
#include "core/ship/ImageTransfer.h"

namespace td {

/// Converts the layers that the server lacks on this computer, so that a cluster needs neither room
/// nor processor time for that, and sends them. It goes on after a lost link, and a later call goes
/// on from where a failed one got to. The first `baseDepth` layers are those of the base image.
Result<Shipment> shipToApptainer(const OutgoingImage &outgoing, qsizetype baseDepth,
                                 const ApptainerRuntime &runtime, const QString &server,
                                 const Context &context);

} // namespace td
