#include "core/launch/BuildHistory.h"

#include "core/base/Memo.h"

namespace td {
namespace {

Memo buildsMemo(const Project &project)
{
    return {"builds.1", {project.folder, project.dockerfile()}};
}

} // namespace

std::optional<BuildHistory> recallBuilds(const Project &project)
{
    const Json json = parseJson(buildsMemo(project).read().value_or(QByteArray()));
    const std::optional<Snapshot> files =
        Snapshot::fromManifest(textOf(member(json, "files")).toLatin1());
    if (!json.is_object() || !files)
        return {};
    BuildHistory history{
        {textOf(member(json, "dockerfile")), textOf(member(json, "settings")), *files}};
    for (const Json &image : member(json, "images")) {
        history.images.append(
            {textOf(member(image, "reference")), textOf(member(image, "fingerprint"))});
        for (const QString &path : textsOf(member(image, "files")))
            history.images.last().files.append(QByteArray::fromPercentEncoding(path.toLatin1()));
    }
    return history;
}

void rememberBuilds(const Project &project, const BuildHistory &history)
{
    constexpr qsizetype kMostImages = 16;
    Json images = Json::array();
    for (const BuiltImage &image : history.images.mid(0, kMostImages)) {
        Json files = Json::array();
        for (const QByteArray &path : image.files)
            files.push_back(path.toPercentEncoding().toStdString());
        images.push_back(
            {{"reference", image.reference}, {"fingerprint", image.fingerprint}, {"files", files}});
    }
    const ImageInputs &inputs = history.inputs;
    buildsMemo(project).write(jsonText({{"dockerfile", inputs.dockerfile},
                                        {"settings", inputs.settings},
                                        {"files", inputs.files.manifest().toStdString()},
                                        {"images", images}}));
}

} // namespace td
