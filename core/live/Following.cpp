#include "core/live/Following.h"

#include "core/base/Memo.h"
#include "core/project/SpecReader.h"
#include "core/snapshot/CodeFolder.h"

#include <QFileInfo>

namespace td::live {
namespace {

Memo memoOf(const Run &live)
{
    return {"live.1", {live.record.hostId, live.record.id}};
}

} // namespace

Following followingOf(const LaunchRequest &request, const Run &live, const QDateTime &requested)
{
    Following following{request.project, request.repeated ? requested : QDateTime()};
    Spec &spec = following.project.spec;
    spec.code = live.record.code && QFileInfo(request.project.folder).isDir() ? codeFolderOf(spec)
                                                                              : QString();
    return following;
}

void rememberFollowing(const Run &live, const Following &following)
{
    memoOf(live).write(
        jsonText({{"folder", following.project.folder},
                  {"spec", specToJson(following.project.spec)},
                  {"typedCommand", following.typedCommand ? Json(*following.typedCommand) : Json()},
                  {"holdsUntil", following.holdsUntil.toUTC().toString(Qt::ISODateWithMs)}}));
}

std::optional<Following> recallFollowing(const Run &live)
{
    const Json json = parseJson(memoOf(live).read().value_or(QByteArray()));
    const Json &written = member(json, "spec");
    const Result<Spec> spec = parseSpec(QString::fromUtf8(jsonText(written)), live.record.project);
    if (!written.is_object() || !spec)
        return {};
    const Json &typed = member(json, "typedCommand");
    return Following{{textOf(member(json, "folder")), *spec},
                     QDateTime::fromString(textOf(member(json, "holdsUntil")), Qt::ISODateWithMs),
                     typed.is_string() ? std::optional(textOf(typed)) : std::nullopt};
}

} // namespace td::live
