#pragma once

#include "core/runtime/docker/Objects.h"
#include "core/ship/LayerSource.h"
#include "core/ship/Spool.h"

namespace td {

/// What `docker save` writes, in any version's layout, plain or compressed. Its table of contents
/// comes last, so all of it is first put on this computer's disk.
class SavedArchive
{
public:
    struct Item
    {
        Image image; ///< With its tags and size, and no ID.
        QByteArray config;
        QList<Spool::Range> layers;
    };

    Result<> read(const ByteSource &source);
    /// Empty for an archive that has no manifest.json, which only Docker can make sense of.
    [[nodiscard]] const QList<Item> &items() const { return m_items; }
    /// Whether it looks like a format that some Docker loads.
    [[nodiscard]] bool mayHoldImages() const;
    /// This object has to outlive the result.
    [[nodiscard]] OpenLayers layersOf(const Item &item);

private:
    Result<Spool::Range> find(const QString &path) const;
    Result<QByteArray> readSmall(const QString &path);
    Result<Item> readItem(const Json &manifest);

    Spool m_spool;
    QHash<QString, Spool::Range> m_files;
    QHash<QString, QString> m_links;
    QList<Item> m_items;
};

} // namespace td
