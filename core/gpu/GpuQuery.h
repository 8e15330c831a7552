#pragma once

#include "core/gpu/Holders.h"
#include "core/host/Host.h"
#include "core/machine/Machine.h"
#include "core/runtime/docker/Docker.h"

namespace td {

/// nvidia-smi takes seconds on a big server with no persistence daemon, and for ever on a stuck
/// one.
constexpr Milliseconds kSmiPatience = std::chrono::seconds(30);

/// The cards and their holders, in one command. It has no cards if the host has no nvidia-smi, and
/// is an error if the host has one that fails or hangs.
Result<GpuStatus> readGpuStatus(Host &host, const std::optional<Docker> &docker,
                                const Context &context, Milliseconds patience = kSmiPatience);

/// The same on any platform. A cluster is asked about its nodes instead.
Result<GpuStatus> readGpuStatus(Host &host, const Platform &platform, const Context &context);
/// Only the cards, without asking the engine.
Result<QList<Gpu>> readGpus(Host &host, const Context &context);

/// Only the containers, without asking nvidia-smi. If there is just one, it is taken to be the
/// caller's own, and is left out.
Result<HolderFacts> readGpuClaims(const Platform &platform, const Context &context);

} // namespace td
