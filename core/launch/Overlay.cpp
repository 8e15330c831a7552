#include "core/launch/Overlay.h"

#include "core/base/Memo.h"
#include "core/base/Text.h"

#include <QRegularExpression>

namespace td {
namespace {

Result<Memo> overlayMemo(const LaunchFacts &facts, SnapshotStore &store, const Context &context)
{
    TD_TRY(system, store.system(context));
    return Memo("overlays.1", {facts.account.hostId, store.path(), system, facts.engine.version});
}

} // namespace

Result<std::optional<bool>> recallOverlay(const LaunchFacts &facts, SnapshotStore &store,
                                          const Context &context)
{
    // The options of the mount have no way to quote these.
    static const QRegularExpression special(uR"([,:\\\n])"_s);
    if (facts.engine.kind != RuntimeKind::Docker || facts.engine.rootless ||
        store.path().contains(special))
        return std::optional(false);
    TD_TRY(memo, overlayMemo(facts, store, context));
    const std::optional<QByteArray> known = memo.read();
    return known ? std::optional(*known == "works") : std::nullopt;
}

Result<bool> canOverlay(const LaunchFacts &facts, Machine &server, SnapshotStore &store,
                        const Context &context)
{
    TD_TRY(known, recallOverlay(facts, store, context));
    if (known)
        return *known;
    const QString folder = store.path() + u"/work/"_s + randomHex(12);
    TD_CHECK(server.host().run(
        Command::script(
            R"(mkdir "$1" && cd "$1" && mkdir lower upper scratch && echo old >lower/file)",
            {folder}),
        context));
    Workload trial{facts.image.id, Command::script("echo new >>/traindock/file")};
    trial.user = u"%1:%2"_s.arg(facts.account.uid).arg(facts.account.gid);
    trial.mounts = {{folder + u"/upper"_s,
                     u"/traindock"_s,
                     false,
                     Bind::Kind::Overlay,
                     {folder + u"/lower"_s},
                     folder + u"/scratch"_s}};
    TD_TRY(runtime, server.runtime(context));
    const auto tried = runtime->probe(trial, std::chrono::seconds(20), context);
    TD_TRY(written,
           server.host().run(
               Command::script(R"(cat "$1/lower/file" "$1/upper/file"; rm -rf "$1")", {folder}),
               context));
    const bool works = written.output == "old\nold\nnew\n";
    // Any other failure says nothing about overlays, and the launch will report it better.
    if (tried ? tried->has_value() : tried.error().reason == Reason::MountRefused) {
        TD_TRY(memo, overlayMemo(facts, store, context));
        memo.write(works ? "works" : "fails");
    }
    return works;
}

} // namespace td
