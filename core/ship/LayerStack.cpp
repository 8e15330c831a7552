#include "core/ship/LayerStack.h"

#include "core/base/TarWriter.h"

#include <QHash>

namespace td {
namespace {

using EntryKind = TarReader::Entry::Kind;

constexpr QByteArrayView kDeletionMark = ".wh.";
constexpr QByteArrayView kOpaqueMark = ".wh..wh..opq";

/// Without `./` and the slashes at its ends. The root is empty, and so is what would lead out of
/// it.
QByteArray pathInLayer(const QByteArray &name)
{
    QByteArrayList parts = name.split('/');
    parts.removeIf([](const QByteArray &part) { return part.isEmpty() || part == "."; });
    return parts.contains("..") ? QByteArray() : parts.join('/');
}

/// With its slash, or empty in the root.
QByteArray folderPrefixOf(const QByteArray &path)
{
    return path.left(path.lastIndexOf('/') + 1);
}

TarHeader headerForAll(const QByteArray &path, const TarReader::Entry &entry)
{
    const bool isFolder = entry.kind == EntryKind::Folder;
    const uint mode = (entry.mode & 01777U) | 0444U |
                      (isFolder                    ? 0311U
                       : (entry.mode & 0100U) != 0 ? 0111U
                                                   : 0U);
    TarHeader header{.path = path, .modifiedNs = entry.modified * 1'000'000'000, .mode = mode};
    if (isFolder) {
        header.type = TarHeader::Type::Folder;
    } else if (entry.kind == EntryKind::SymbolicLink) {
        header.type = TarHeader::Type::Link;
        header.linkTarget = entry.linkTarget;
    } else {
        header.size = entry.size;
    }
    return header;
}

Result<> writeHeader(const TarHeader &header, const ByteSink &sink)
{
    QByteArray bytes;
    appendTarHeader(bytes, header);
    return sink(bytes);
}

} // namespace

Result<LayerIndex> indexLayer(const ByteSource &layer)
{
    TarReader reader(layer);
    for (LayerIndex index;;) {
        TD_TRY(entry, reader.nextOfAnyKind());
        if (!entry)
            return index;
        entry->name = pathInLayer(entry->name);
        if (entry->kind == EntryKind::HardLink)
            entry->linkTarget = pathInLayer(entry->linkTarget);
        index.append(*entry);
    }
}

QByteArray layerIndexToBytes(const LayerIndex &index)
{
    QByteArray bytes;
    for (const TarReader::Entry &entry : index)
        bytes += char('0' + int(entry.kind)) + entry.name + '\0';
    return qCompress(bytes + "end");
}

std::optional<LayerIndex> layerIndexFromBytes(const QByteArray &bytes)
{
    QByteArrayList lines = bytes.isEmpty() ? QByteArrayList() : qUncompress(bytes).split('\0');
    if (lines.isEmpty() || lines.takeLast() != "end")
        return {};
    LayerIndex index;
    for (const QByteArray &line : std::as_const(lines))
        index.append({EntryKind(std::clamp(line.left(1).toInt(), 0, int(EntryKind::Other))),
                      line.mid(1),
                      {}});
    return index;
}

void LayerStack::beginPart()
{
    m_beneath = m_tree;
    m_part.clear();
}

void LayerStack::eraseBelow(const QByteArray &path)
{
    const QByteArray prefix = path.isEmpty() || path.endsWith('/') ? path : path + '/';
    auto below = m_tree.lower_bound(prefix);
    while (below != m_tree.end() && below->first.startsWith(prefix))
        below = m_tree.erase(below);
}

void LayerStack::add(const LayerIndex &index)
{
    // A mark deletes only what lower layers have, wherever in its own layer it stands.
    for (const TarReader::Entry &entry : index) {
        const QByteArray folder = folderPrefixOf(entry.name);
        const QByteArray name = entry.name.mid(folder.size());
        if (name == kOpaqueMark) {
            eraseBelow(folder);
        } else if (name.startsWith(kDeletionMark)) {
            const QByteArray deleted = folder + name.mid(kDeletionMark.size());
            m_tree.erase(deleted);
            eraseBelow(deleted);
        }
    }
    for (qsizetype place = 0; place < index.size(); ++place) {
        const TarReader::Entry &entry = index[place];
        if (entry.name.isEmpty() || entry.kind == EntryKind::Other ||
            entry.name.mid(folderPrefixOf(entry.name).size()).startsWith(kDeletionMark))
            continue;
        if (entry.kind != EntryKind::Folder)
            eraseBelow(entry.name);
        m_tree[entry.name] = {m_count, place, entry.kind == EntryKind::Folder};
    }
    m_part.append(index);
    ++m_count;
}

bool LayerStack::isVisible(const QByteArray &path, qsizetype layer, qsizetype entry) const
{
    const auto found = m_tree.find(path);
    return found != m_tree.end() && found->second.layer == layer && found->second.entry == entry;
}

Result<> LayerStack::writeLayer(qsizetype layer, const ByteSource &source,
                                const ByteSink &sink) const
{
    const LayerIndex &index = m_part[layer - (m_count - m_part.size())];
    // A file that a later layer replaces may still have other names. The first of them takes it
    // over.
    QHash<QByteArray, QByteArray> otherNames;
    for (qsizetype place = index.size() - 1; place >= 0; --place) {
        if (index[place].kind == EntryKind::HardLink && isVisible(index[place].name, layer, place))
            otherNames.insert(index[place].linkTarget, index[place].name);
    }
    QHash<QByteArray, QByteArray> writtenAs;
    TarReader reader(source);
    for (qsizetype place = 0; place < index.size(); ++place) {
        TD_CHECK(reader.nextOfAnyKind());
        const TarReader::Entry &entry = index[place];
        const QByteArray path =
            isVisible(entry.name, layer, place) ? entry.name : otherNames.value(entry.name);
        if (path.isEmpty() || entry.kind == EntryKind::Folder || entry.kind == EntryKind::Other)
            continue;
        if (entry.kind == EntryKind::HardLink) {
            const QByteArray target = writtenAs.value(entry.linkTarget);
            if (!target.isEmpty() && target != path)
                TD_CHECK(writeHeader(
                    {.path = path, .type = TarHeader::Type::HardLink, .linkTarget = target}, sink));
            continue;
        }
        if (otherNames.contains(entry.name))
            writtenAs.insert(entry.name, path);
        const TarHeader header = headerForAll(path, entry);
        TD_CHECK(writeHeader(header, sink));
        TD_CHECK(drain(reader.contents(), sink));
        TD_CHECK(sink(tarPadding(header.size)));
    }
    return {};
}

Result<> LayerStack::writePart(const QList<ByteSource> &layers, const ByteSink &sink) const
{
    const qsizetype first = m_count - m_part.size();
    // Folders come first, since a later layer may give one its mode after an earlier has filled it.
    for (const auto &[path, origin] : m_tree) {
        if (origin.isFolder && origin.layer >= first)
            TD_CHECK(
                writeHeader(headerForAll(path, m_part[origin.layer - first][origin.entry]), sink));
    }
    for (const auto &[path, origin] : m_beneath) {
        if (m_tree.contains(path))
            continue;
        // What lies below a deleted or replaced folder is gone with it.
        const QByteArray folder = folderPrefixOf(path).chopped(path.contains('/') ? 1 : 0);
        const auto now = m_tree.find(folder);
        if (now == m_tree.end() ? !m_beneath.contains(folder) : now->second.isFolder)
            TD_CHECK(writeHeader({.path = path, .type = TarHeader::Type::Device}, sink));
    }
    for (qsizetype layer = first; layer < m_count; ++layer)
        TD_CHECK(writeLayer(layer, layers[layer - first], sink));
    QByteArray end;
    endTar(end);
    return sink(end);
}

} // namespace td
