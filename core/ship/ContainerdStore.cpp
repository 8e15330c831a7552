#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/ship/StoreReader.h"
#include "core/ship/Stores.h"

namespace td {
namespace {

class ContainerdStore final : public LayerSource
{
public:
    explicit ContainerdStore(const Context &context) : m_context(context.quiet()) {}

    Result<> open(const Docker &docker, const Image &image, const Positions &wanted,
                  const Context &context)
    {
        // For an engine in a virtual machine, only its usual places can be tried.
        const Engine &engine = docker.engine();
        QStringList roots{engine.containerdRoot, engine.root + u"/containerd/daemon"_s,
                          u"/var/lib/containerd"_s};
        roots.removeAll(QString());
        roots.removeDuplicates();
        Result<Json> manifest;
        for (const QString &root : roots) {
            const QString blobs = root + u"/io.containerd.content.v1.content/blobs/sha256"_s;
            auto window = StoreReader::open(docker, image, {{blobs, u"blobs"_s}}, context);
            m_window = window ? std::move(*window) : nullptr;
            manifest = window ? findManifest(image, image.id, 0) : window.error();
            if (manifest || manifest.error().code != ErrorCode::Failed)
                break;
        }
        TD_CHECK(manifest);
        m_layers = member(*manifest, "layers");
        if (!m_layers.is_array() || qsizetype(m_layers.size()) != image.layers.size())
            return malformedImage(image.id);
        qint64 packed = 0;
        for (const qsizetype position : wanted)
            packed += m_sizes[position] = numberOf(member(m_layers[size_t(position)], "size"));
        if (packed > 4 * kMiB)
            addUnpackedSizes(docker, image);
        return {};
    }

    [[nodiscard]] const Json &descriptors() const { return m_layers; }

    Result<> read(qsizetype position, const ByteSink &sink) override
    {
        TD_TRY(blob, openBlob(textOf(member(m_layers[size_t(position)], "digest"))));
        return unpackLayer(blob->tar.contents(), sink);
    }

private:
    Result<std::unique_ptr<StoreReader::Copy>> openBlob(const QString &digest) const
    {
        if (digestHex(digest).isEmpty())
            return malformedImage(digest);
        TD_TRY(copy, m_window->copy(u"blobs/"_s + digestHex(digest), m_context));
        TD_TRY(name, copy->tar.nextFile());
        if (!name)
            return malformedImage(digest);
        return std::move(copy);
    }

    Result<QByteArray> readJsonBlob(const QString &digest) const
    {
        TD_TRY(blob, openBlob(digest));
        TD_TRY(bytes, collect(blob->tar.contents(), kLongestJson));
        if (sha256Hex(bytes) != digestHex(digest))
            return malformedImage(digest);
        return bytes;
    }

    /// Goes down through indexes to the manifest that has the image's layers, and keeps its config.
    Result<Json> findManifest(const Image &image, const QString &digest, int depth)
    {
        constexpr int kDeepest = 4;
        TD_TRY(bytes, readJsonBlob(digest));
        const Json json = parseJson(bytes);
        if (json.contains("config")) {
            TD_TRY(config, readJsonBlob(textOf(member(member(json, "config"), "digest"))));
            m_config = config;
            if (imageFromConfig(parseJson(config)).layers == image.layers)
                return json;
        }
        for (const Json &child : member(json, "manifests")) {
            const QString architecture = textOf(member(member(child, "platform"), "architecture"));
            if (depth == kDeepest ||
                (!architecture.isEmpty() && architecture != image.architecture))
                continue;
            if (auto found = findManifest(image, textOf(member(child, "digest")), depth + 1))
                return found;
        }
        TD_CHECK(m_context.checkStop());
        return malformedImage(digest);
    }

    /// The manifest has only compressed sizes. The history has the others, newest step first.
    void addUnpackedSizes(const Docker &docker, const Image &image)
    {
        const Command command{"docker",   "history",   "--human=false",
                              "--format", "{{.Size}}", image.id};
        QByteArrayList sizes =
            docker.call(command, {}, m_context).value_or(QByteArray()).trimmed().split('\n');
        const Json config = parseJson(m_config);
        qsizetype position = 0;
        for (const Json &step : member(config, "history")) {
            const qint64 size = sizes.isEmpty() ? 0 : sizes.takeLast().toLongLong();
            if (isTrue(member(step, "empty_layer")))
                continue;
            if (m_sizes.contains(position))
                m_sizes[position] = std::max(m_sizes[position], size);
            ++position;
        }
    }

    Context m_context;
    std::unique_ptr<StoreReader> m_window;
    Json m_layers;
};

} // namespace

Result<std::unique_ptr<LayerSource>> openContainerdStore(const Docker &docker, const Image &image,
                                                         const Positions &wanted,
                                                         const Context &context)
{
    auto store = std::make_unique<ContainerdStore>(context);
    TD_CHECK(store->open(docker, image, wanted, context));
    return store;
}

Result<Json> readDescriptors(const Docker &docker, const Image &image, const Context &context)
{
    ContainerdStore store(context);
    TD_CHECK(store.open(docker, image, {}, context));
    return store.descriptors();
}

} // namespace td
