#pragma once

#include "core/base/Json.h"
#include "core/ship/Chunker.h"

/// What shipping keeps on this computer. Without a layer's index, its next version is sent whole.
namespace td::desktopCache {

constexpr qint64 kCapacity = 64'000'000;

QString folder();
/// Empty if the layer is unknown, or its file is damaged.
ChunkList readIndex(const QString &layer);
void writeIndex(const QString &layer, const ChunkList &chunks);
/// The layers in the manifest of an image in a containerd store; null if they are unknown.
Json readDescriptors(const QString &imageId);
void writeDescriptors(const QString &imageId, const Json &descriptors);
/// The layers that were last shipped on a route, which is any text.
QStringList readLastShipped(const QString &route);
void writeLastShipped(const QString &route, const QStringList &layers);
/// Deletes the oldest files beyond kCapacity.
void trim();
qint64 size();
void clear();

} // namespace td::desktopCache
