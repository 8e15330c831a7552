#include "core/launch/ImageBuild.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/launch/ImageCleanup.h"
#include "core/project/BuildContext.h"
#include "core/ship/Mirrors.h"
#include "core/ship/Ship.h"
#include "core/snapshot/ImageInputs.h"
#include "core/snapshot/SnapshotStore.h"

#include <QTemporaryDir>

namespace td {
namespace {

QString ownName(const Spec &spec, const QString &tag)
{
    return u"traindock/%1:%2"_s.arg(slug(spec.name, u"project"_s), tag);
}

/// Points the request at a copy of its files on the server, which lasts while the store is open.
Result<> sendBuildFiles(BuildRequest &request, const Project &project, const Dockerfile &dockerfile,
                        SnapshotStore &store, Machine &server, const Context &context)
{
    TD_TRY(files, snapshotBuildContext(project, dockerfile, context));
    TD_CHECK(store.send(files, {u"build "_s + project.folder}, context));
    request.folder = snapshotTree(store.path(), files.snapshot.id());
    request.source =
        std::exchange(request.dockerfile, store.path() + u"/work/Dockerfile-"_s + randomHex(8));
    const Command write = Command::script(R"(cat >"$1")", {request.dockerfile});
    TD_TRY(exit, server.host().feed(write, dockerfile.text, context));
    return exit.ok() ? Result<>() : cannotStore(write, exit, store.path(), server.name());
}

/// Points the request at a copy of the Dockerfile, which lasts as long as `folder`.
Result<> useCopy(BuildRequest &request, const Project &project, const QByteArray &text,
                 const QTemporaryDir &folder)
{
    request.source = std::exchange(request.dockerfile, folder.filePath(u"Dockerfile"_s));
    QFile::copy(dockerignoreOf(project, request.folder), request.dockerfile + u".dockerignore"_s);
    return writeAtomically(request.dockerfile, text);
}

Error baseUnreachable(const Error &failure, const QStringList &bases, const Machine &builder)
{
    return {
        ErrorCode::Unreachable,
        Tr::tr("%1 cannot get the base image %2 from its registry.")
            .arg(builder.name(), bases.join(u", ")),
        Tr::tr("Check the name and the network. If the registry is blocked, name a mirror in the "
               "preferences, set the build argument BASE or FROM to an image that you can get, "
               "or load the image from a file with “docker load”."),
        failure.detail};
}

} // namespace

Result<NamedImage> nameByContents(const Docker &docker, const Spec &spec, const Image &image,
                                  const Context &context)
{
    const QString reference = ownName(spec, image.fingerprint.left(12));
    // The containerd store gives each build an ID of its own. Moving the name to it would leave the
    // earlier image behind with none.
    TD_TRY(earlier, docker.findImage(reference, context));
    const bool isKnown = earlier && earlier->fingerprint == image.fingerprint;
    if (!isKnown)
        TD_CHECK(docker.tag(image.id, reference, context));
    noteOwnImage(reference);
    return NamedImage{reference, isKnown ? *earlier : image};
}

Result<Machine *> chooseBuilder(const Spec &spec, Machine &desktop, Machine &server,
                                const Context &context)
{
    TD_TRY(runtime, server.runtime(context));
    if (!keepsContainers(runtime->engine().kind)) {
        auto own = desktop.docker(context);
        if (own)
            return &desktop;
        own.error().message += u' ' + Tr::tr("%1 cannot build images itself.").arg(server.name());
        return own.error();
    }
    if (spec.image.builder == Builder::Server || server.host().isLocal())
        return &server;
    const auto own = desktop.docker(context);
    const bool isChosen = spec.image.builder == Builder::Desktop;
    if (!own)
        return isChosen || own.error().code != ErrorCode::DockerUnavailable
                   ? Result<Machine *>(own.error())
                   : &server;
    return isChosen || own->engine().architecture == runtime->engine().architecture ? &desktop
                                                                                    : &server;
}

Result<> provideBase(const QString &base, Machine &desktop, Machine &server, const Context &context)
{
    TD_TRY(docker, server.docker(context));
    TD_TRY(there, docker.findImage(base, context));
    if (there)
        return {};
    context.report->status(Tr::tr("Pulling %1…").arg(base));
    const Result<> pulled = pullImage(docker, base, context);
    if (pulled || !context.checkStop())
        return pulled;
    const auto own = desktop.docker(context);
    if (own && own->engine().architecture == docker.engine().architecture &&
        (own->image(base, context) || pullImage(*own, base, context))) {
        TD_CHECK(shipImage(desktop, server, base, context));
        return {};
    }
    const QString lack =
        Tr::tr("%1 does not have the base image %2, and cannot pull it.").arg(server.name(), base);
    return Error{
        ErrorCode::NotFound, own ? lack : own.error().message + u' ' + lack,
        Tr::tr("A server with no internet builds only on images that it has. Start from one "
               "of those, send it a saved image on the Images page, or build on a computer "
               "with Docker."),
        pulled.error().detail};
}

Result<NamedImage> buildImage(const Project &project, const Dockerfile &dockerfile,
                              Machine &desktop, Machine &builder, const Context &context)
{
    TD_TRY(docker, builder.docker(context));
    BuildRequest request{project.resolve(project.spec.image.value),
                         project.dockerfile(),
                         {},
                         ownName(project.spec, u"building-"_s + randomHex(8))};
    for (const auto &[name, value] : project.spec.image.arguments)
        request.arguments.append(name + u'=' + value);
    request.target = project.spec.image.target;
    const Dockerfile mirrored{withMirrors(dockerfile.text, SettingsStore().preferences().mirrors),
                              dockerfile.uses};
    std::optional<SnapshotStore> store;
    std::optional<QTemporaryDir> copy;
    if (builder.host().isLocal()) {
        TD_CHECK(pullBasesFromMirror(docker, dockerfile.uses.images, context));
        if (mirrored.text != dockerfile.text)
            TD_CHECK(useCopy(request, project, mirrored.text,
                             copy.emplace(cacheFolder(u"builds"_s) + u"/XXXXXX"_s)));
    } else {
        for (const QString &base : dockerfile.uses.images)
            TD_CHECK(provideBase(base, desktop, builder, context));
        TD_TRY(account, builder.account(context));
        TD_CHECK(sendBuildFiles(request, project, mirrored, store.emplace(builder.host(), account),
                                builder, context));
        context.report->status(Tr::tr("Building the image on %1…").arg(builder.name()));
    }
    if (const Result<> built = docker.build(request, context); !built) {
        return built.error().reason == Reason::RegistryFailed
                   ? baseUnreachable(built.error(), dockerfile.uses.images, builder)
                   : built.error();
    }

    const Context brief = context.uncancellable();
    TD_TRY(image, docker.image(request.tag, brief));
    TD_TRY(named, nameByContents(docker, project.spec, image, brief));
    TD_CHECK(docker.untag(request.tag, brief.quiet()));
    return named;
}

QByteArrayList unknownPaths(const QByteArrayList &paths,
                            const std::function<bool(const QByteArray &)> &isKnown)
{
    QByteArrayList unknown;
    for (const QByteArray &path : paths) {
        if (!isKnown(path) && (!path.contains('/') || isKnown(parentPath(path))))
            unknown.append(path);
    }
    std::ranges::sort(unknown);
    return unknown;
}

} // namespace td
