#pragma once

#include "core/runtime/docker/Docker.h"
#include "core/ship/LayerSource.h"

/// Layers straight from an engine's store, at a cost that follows their size and not the image's.
/// Both fail where the store is laid out otherwise.
namespace td {

/// For the classic store with the overlay2 driver.
Result<std::unique_ptr<LayerSource>> openClassicStore(const Docker &docker, const Image &image,
                                                      const Positions &wanted,
                                                      const Context &context);
Result<std::unique_ptr<LayerSource>> openContainerdStore(const Docker &docker, const Image &image,
                                                         const Positions &wanted,
                                                         const Context &context);

/// The layers in the image's manifest, which name the blobs that the containerd store holds.
Result<Json> readDescriptors(const Docker &docker, const Image &image, const Context &context);

} // namespace td
