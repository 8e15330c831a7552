#include "core/base/TarReader.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/ship/StoreReader.h"
#include "core/ship/Stores.h"
#include "core/ship/TarSplit.h"

namespace td {
namespace {

// The window's folders, named so that one `docker cp` gives them in the order they are needed.
constexpr QByteArrayView kConfigPath = "all/1-config";
constexpr QByteArrayView kRecordsPath = "all/2-records/";
constexpr QByteArrayView kFilesPath = "all/3-files/";

QByteArray layerPath(QByteArrayView folder, qsizetype position)
{
    return folder.toByteArray() + QByteArray::number(position).rightJustified(4, '0') + '/';
}

/// Docker files a layer under a hash of it and all below it.
QStringList chainIds(const QStringList &layers)
{
    QStringList ids;
    for (const QString &layer : layers) {
        ids.append(ids.isEmpty()
                       ? layer
                       : sha256Hex(u"sha256:%1 sha256:%2"_s.arg(ids.last(), layer).toLatin1()));
    }
    return ids;
}

class ClassicStore final : public LayerSource
{
public:
    Result<> open(const Docker &docker, const Image &image, const Positions &wanted,
                  const Context &context)
    {
        if (image.layerFolders.size() != image.layers.size())
            return malformedImage(Tr::tr("The storage driver is not overlay2."));
        const QString records = docker.engine().root + u"/image/overlay2/"_s;
        const QStringList chain = chainIds(image.layers);
        QList<StoreReader::Mount> mounts{
            {records + u"imagedb/content/sha256/"_s + digestHex(image.id),
             QString::fromLatin1(kConfigPath)}};
        for (const qsizetype position : wanted) {
            mounts.append({records + u"layerdb/sha256/"_s + chain[position],
                           QString::fromLatin1(layerPath(kRecordsPath, position))});
            mounts.append({image.layerFolders[position],
                           QString::fromLatin1(layerPath(kFilesPath, position))});
        }
        TD_TRY(window, StoreReader::open(docker, image, mounts, context));
        m_window = std::move(window);
        TD_TRY(copy, m_window->copy(u"all"_s, context));
        m_copy = std::move(copy);

        TD_TRY(config, readUpTo(kConfigPath.toByteArray()));
        m_config = config;
        if (sha256Hex(config) != digestHex(image.id))
            return malformedImage(image.id);
        for (const qsizetype position : wanted) {
            TD_TRY(size, readUpTo(layerPath(kRecordsPath, position) + "size"));
            TD_TRY(split, readUpTo(layerPath(kRecordsPath, position) + "tar-split.json.gz"));
            m_sizes.insert(position, size.toLongLong());
            m_splits.insert(position, split);
        }
        return {};
    }

    [[nodiscard]] std::optional<qint64> exactSize(qsizetype position) const override
    {
        const Result<qint64> size = joinedSize(m_splits.value(position));
        return size ? std::optional(*size) : std::nullopt;
    }

    Result<> read(qsizetype position, const ByteSink &sink) override
    {
        const QByteArray folder = layerPath(kFilesPath, position);
        const auto next = [&]() -> Result<std::optional<UnpackedFile>> {
            for (;;) {
                TD_TRY(entry, m_copy->tar.nextEntry());
                if (!entry || entry->name.left(folder.size()) > folder)
                    return std::nullopt;
                if (entry->name.startsWith(folder) &&
                    entry->kind != TarReader::Entry::Kind::SymbolicLink) {
                    return UnpackedFile{entry->name.mid(folder.size()),
                                        entry->linkTarget.mid(folder.size()),
                                        m_copy->tar.contents()};
                }
            }
        };
        return joinTarSplit(m_splits.take(position), next, sink);
    }

private:
    Result<QByteArray> readUpTo(const QByteArray &path)
    {
        for (;;) {
            TD_TRY(name, m_copy->tar.nextFile());
            if (!name || *name > path)
                return malformedImage(QString::fromLatin1(path));
            if (*name == path)
                return collect(m_copy->tar.contents(), 128 * kMiB);
        }
    }

    std::unique_ptr<StoreReader> m_window;
    std::unique_ptr<StoreReader::Copy> m_copy; // Ends before the window, which waits for it.
    QMap<qsizetype, QByteArray> m_splits;
};

} // namespace

Result<std::unique_ptr<LayerSource>> openClassicStore(const Docker &docker, const Image &image,
                                                      const Positions &wanted,
                                                      const Context &context)
{
    auto store = std::make_unique<ClassicStore>();
    TD_CHECK(store->open(docker, image, wanted, context));
    return store;
}

} // namespace td
