#pragma once

#include "core/base/TarReader.h"

#include <map>

namespace td {

/// The paths of one layer's tar, in its order, with its marks for what it deletes.
using LayerIndex = QList<TarReader::Entry>;

Result<LayerIndex> indexLayer(const ByteSource &layer);
/// For the desktop's cache. Only the kinds and the paths are kept.
QByteArray layerIndexToBytes(const LayerIndex &index);
std::optional<LayerIndex> layerIndexFromBytes(const QByteArray &bytes);

/// The files that an image's layers make together, from the bottom up. It turns some of them into
/// one tar for an overlay, where deletions are devices and no folder is opaque, since that is all
/// that Apptainer understands.
class LayerStack
{
public:
    /// The layers that are added from now on go into the next tar.
    void beginPart();
    void add(const LayerIndex &index);
    /// `layers` has a source for each that was added since beginPart(). Everything is made readable
    /// to all, because the image does not run as its maker.
    Result<> writePart(const QList<ByteSource> &layers, const ByteSink &sink) const;

private:
    struct Origin
    {
        qsizetype layer = 0;
        qsizetype entry = 0;
        bool isFolder = false;
    };
    using Tree = std::map<QByteArray, Origin>;

    void eraseBelow(const QByteArray &path);
    [[nodiscard]] bool isVisible(const QByteArray &path, qsizetype layer, qsizetype entry) const;
    Result<> writeLayer(qsizetype layer, const ByteSource &source, const ByteSink &sink) const;

    Tree m_tree;
    Tree m_beneath; ///< As it was when the part began.
    qsizetype m_count = 0;
    QList<LayerIndex> m_part;
};

} // namespace td
