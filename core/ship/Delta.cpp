#include "core/ship/Delta.h"

namespace td {

void Delta::addBase(const QString &layer, ChunkList chunks)
{
    for (size_t index = 0; index < chunks.size(); ++index)
        m_places.try_emplace(chunks[index].hash, m_bases.size(), index);
    m_bases.push_back({layer, std::move(chunks)});
}

bool Delta::holds(Place place, const Chunk &chunk) const
{
    if (place.base >= m_bases.size() || place.index >= m_bases[place.base].chunks.size())
        return false;
    const Chunk &there = m_bases[place.base].chunks[place.index];
    return there.hash == chunk.hash && there.size == chunk.size;
}

Result<> Delta::encode(const Chunk &chunk, QByteArrayView bytes, Recipe &recipe)
{
    if (!holds(m_next, chunk)) {
        const auto found = m_places.find(chunk.hash);
        if (found == m_places.end() || !holds(found->second, chunk))
            return recipe.data(bytes);
        m_next = found->second;
    }
    Base &base = m_bases[m_next.base];
    base.reused += chunk.size;
    return recipe.copy(base.layer, base.chunks[m_next.index++].start, chunk.size);
}

QStringList Delta::superseded() const
{
    QStringList layers;
    for (const Base &base : m_bases) {
        if (base.reused > sizeOf(base.chunks) / 10 * 9)
            layers.append(base.layer);
    }
    return layers;
}

} // namespace td
