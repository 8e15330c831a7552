#pragma once

#include "core/ship/Chunker.h"

/// What shipping keeps on this computer: an index of each layer that it has sent. Without them,
/// a changed layer is sent whole.
namespace td::desktopCache {

constexpr qint64 kCapacity = 64'000'000;

QString folder();
/// Empty if the layer is unknown, or its file is damaged.
ChunkList readIndex(const QString &layer);
/// Zero if the layer is unknown.
qint64 layerSize(const QString &layer);
void writeIndex(const QString &layer, const ChunkList &chunks);
/// Deletes the oldest indexes beyond kCapacity.
void trim();
qint64 size();
void clear();

} // namespace td::desktopCache
