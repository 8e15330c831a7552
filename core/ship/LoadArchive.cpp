#include "core/ship/LoadArchive.h"

#include "core/base/TarWriter.h"
#include "core/base/Text.h"
#include "core/runtime/docker/Objects.h"

namespace td {
namespace {

Json ociDescriptor(const char *type, const QString &digest, qint64 size)
{
    return {{"mediaType", std::string("application/vnd.oci.image.") + type},
            {"digest", u"sha256:"_s + digest},
            {"size", size}};
}

QByteArray tarMember(const QByteArray &path, const QByteArray &contents)
{
    return tarHeader(path, contents.size()) + contents + tarPadding(contents.size());
}

} // namespace

QByteArray blobPath(const QString &digest)
{
    return "blobs/sha256/" + digest.toLatin1();
}

Json layerDescriptor(const ArchiveLayer &layer)
{
    return ociDescriptor("layer.v1.tar", layer.digest, layer.size);
}

QByteArray archiveEnding(const QByteArray &config, const Json &descriptors, const QStringList &tags)
{
    Json paths = Json::array();
    for (const QString &layer : imageFromConfig(parseJson(config)).layers)
        paths.push_back(blobPath(layer).toStdString());
    const QString configDigest = sha256Hex(config);
    const QByteArray manifest =
        jsonText({{"schemaVersion", 2},
                  {"mediaType", "application/vnd.oci.image.manifest.v1+json"},
                  {"config", ociDescriptor("config.v1+json", configDigest, config.size())},
                  {"layers", descriptors}});
    const QString manifestDigest = sha256Hex(manifest);

    const Json unnamed = ociDescriptor("manifest.v1+json", manifestDigest, manifest.size());
    Json images = tags.isEmpty() ? Json::array({unnamed}) : Json::array();
    for (const QString &tag : tags) {
        images.push_back(unnamed);
        images.back()["annotations"] = {
            {"io.containerd.image.name", fullImageName(tag)},
            {"org.opencontainers.image.ref.name", tag.section(u':', -1)}};
    }
    const Json classic{{"Config", blobPath(configDigest).toStdString()},
                       {"RepoTags", std::vector<QString>(tags.begin(), tags.end())},
                       {"Layers", paths}};
    constexpr qsizetype kEndMarker = 1024;
    return tarMember(blobPath(configDigest), config) +
           tarMember(blobPath(manifestDigest), manifest) +
           tarMember("index.json", jsonText({{"schemaVersion", 2}, {"manifests", images}})) +
           tarMember("oci-layout", jsonText({{"imageLayoutVersion", "1.0.0"}})) +
           tarMember("manifest.json", jsonText(Json::array({classic}))) +
           QByteArray(kEndMarker, '\0');
}

QString fullImageName(const QString &tag)
{
    if (!tag.contains(u'/'))
        return u"docker.io/library/"_s + tag;
    const QString first = tag.section(u'/', 0, 0);
    const bool isHost = first.contains(u'.') || first.contains(u':') || first == u"localhost";
    return isHost ? tag : u"docker.io/"_s + tag;
}

QStringList tagsNamedBy(const QString &reference, const Image &image)
{
    for (const QString &tag : image.tags) {
        for (const QString &wanted : {reference, reference + u":latest"_s}) {
            if (fullImageName(tag) == fullImageName(wanted) || u"docker.io/"_s + tag == wanted)
                return {tag};
        }
    }
    return {};
}

} // namespace td
