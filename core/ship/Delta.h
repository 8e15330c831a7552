#pragma once

#include "core/ship/Chunker.h"
#include "core/ship/Recipe.h"

#include <unordered_map>

namespace td {

/// Knows the chunks of the layers that a server has cached, and writes a new layer's recipe with
/// as few new bytes as they allow.
class Delta
{
public:
    /// Where several layers have a chunk, the one added first is used.
    void addBase(const QString &layer, ChunkList chunks);
    Result<> encode(const Chunk &chunk, QByteArrayView bytes, Recipe &recipe);

    /// The bases that nearly all went into newer layers, and so are not worth their room.
    [[nodiscard]] QStringList superseded() const;

private:
    struct Base
    {
        QString layer;
        ChunkList chunks;
        qint64 reused = 0;
    };

    struct Place
    {
        size_t base = 0;
        size_t index = 0;
    };

    [[nodiscard]] bool holds(Place place, const Chunk &chunk) const;

    std::vector<Base> m_bases;
    std::unordered_map<quint64, Place> m_places;
    Place m_next; ///< Tried first, which keeps a run of repeated chunks in one piece.
};

} // namespace td
