#pragma once

#include "core/machine/Machine.h"
#include "core/plan/LaunchPlan.h"

namespace td {

/// Fails if the image lacks a shell, or a program that the supervisor needs. `holder` has the
/// image.
Result<ImageLayout> checkImageLayout(const Spec &spec, const Image &image, Machine &holder,
                                     const Context &context);

/// Whether the image has a Python that is new enough for Live's agent. `holder` has the image.
Result<bool> hasPythonForLive(const Image &image, Machine &holder, const Context &context);

/// Whether the image suits the server's processor, driver and cards. Fails if it is certain not to,
/// and warns if it may not. `holder` has the image.
Result<> checkImageFits(const LaunchFacts &facts, Machine &holder, Machine &server,
                        const Context &context);

} // namespace td
