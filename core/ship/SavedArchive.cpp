#include "core/ship/SavedArchive.h"

#include "core/base/TarReader.h"
#include "core/base/Units.h"

#include <QDir>

namespace td {
namespace {

class SavedLayers final : public LayerSource
{
public:
    SavedLayers(Spool &spool, const SavedArchive::Item &item)
        : m_spool(spool), m_layers(item.layers)
    {
        m_config = item.config;
        for (qsizetype position = 0; position < m_layers.size(); ++position)
            m_sizes.insert(position, m_layers[position].size);
    }

    Result<> read(qsizetype position, const ByteSink &sink) override
    {
        return unpackLayer(m_spool.read(m_layers[position]), sink);
    }

private:
    Spool &m_spool;
    QList<Spool::Range> m_layers;
};

} // namespace

Result<> SavedArchive::read(const ByteSource &source)
{
    constexpr qsizetype kMostEntries = 20'000;
    TarReader reader(source, TarReader::Input::PackedTar);
    // An archive of something else may have millions.
    while (m_files.size() + m_links.size() < kMostEntries) {
        TD_TRY(entry, reader.nextEntry());
        if (!entry)
            break;
        const QString path = QDir::cleanPath(QString::fromUtf8(entry->name));
        const QString target = QString::fromUtf8(entry->linkTarget);
        if (entry->kind == TarReader::Entry::Kind::File) {
            TD_TRY(range, m_spool.add(reader.contents()));
            m_files.insert(path, range);
        } else {
            const bool isHard = entry->kind == TarReader::Entry::Kind::HardLink;
            m_links.insert(path, isHard ? target : path + u"/../"_s + target);
        }
    }
    if (!find(u"manifest.json"_s))
        return {};
    TD_TRY(text, readSmall(u"manifest.json"_s));
    for (const Json &manifest : parseJson(text)) {
        TD_TRY(item, readItem(manifest));
        m_items.append(item);
    }
    return {};
}

bool SavedArchive::mayHoldImages() const
{
    return !m_items.isEmpty() || find(u"oci-layout"_s) || find(u"repositories"_s);
}

OpenLayers SavedArchive::layersOf(const Item &item)
{
    return
        [this, item](const Positions &, const Context &) -> Result<std::unique_ptr<LayerSource>> {
            return std::make_unique<SavedLayers>(m_spool, item);
        };
}

Result<Spool::Range> SavedArchive::find(const QString &path) const
{
    const QString name = QDir::cleanPath(path);
    const auto found = m_files.find(QDir::cleanPath(m_links.value(name, name)));
    if (found == m_files.end())
        return malformedImage(Tr::tr("The archive lacks %1.").arg(path));
    return *found;
}

Result<QByteArray> SavedArchive::readSmall(const QString &path)
{
    TD_TRY(range, find(path));
    return collect(m_spool.read(range), 16 * kMiB);
}

Result<SavedArchive::Item> SavedArchive::readItem(const Json &manifest)
{
    TD_TRY(config, readSmall(textOf(member(manifest, "Config"))));
    Item item{imageFromConfig(parseJson(config)), config, {}};
    item.image.tags = textsOf(member(manifest, "RepoTags"));
    for (const QString &path : textsOf(member(manifest, "Layers"))) {
        TD_TRY(range, find(path));
        item.layers.append(range);
        item.image.size += range.size;
    }
    if (item.layers.size() != item.image.layers.size() || item.image.layers.contains(QString()))
        return malformedImage(Tr::tr("Its manifest and its config name different layers."));
    return item;
}

} // namespace td
