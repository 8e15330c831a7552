#include "core/launch/ImageChoice.h"

#include "core/plan/LaunchPlan.h"
#include "core/project/BuildContext.h"
#include "core/ship/Mirrors.h"
#include "core/snapshot/CodeFolder.h"

namespace td {
namespace {

Result<QByteArrayList> findBuiltFiles(const Project &project, const DockerfileUses &uses,
                                      const Image &image, const Snapshot &code, Machine &builder,
                                      const Context &context)
{
    TD_TRY(runtime, builder.runtime(context));
    TD_TRY(paths, runtime->listInImage(image.id, workDirOf(project.spec, image), context));
    paths.removeIf([](const QByteArray &path) { return baseName(path) == "__pycache__"; });
    if (paths.isEmpty())
        return paths;
    TD_TRY(copied, uses.readsAll() ? scanCopiedCode(project, context) : FolderContents());
    const auto pathOf = [](const FolderContents::Item &item) -> const QByteArray & {
        return item.entry.path;
    };
    return unknownPaths(paths, [&](const QByteArray &path) {
        return findEntry(code.entries(), path) ||
               std::ranges::binary_search(copied.items, path, {}, pathOf);
    });
}

QString imageTitle(const QString &reference, const Image &image)
{
    return u"%1 (%2)"_s.arg(reference, formatBytes(image.size));
}

ChosenImage foundImage(const QString &reference, const Image &image, Machine &holder)
{
    return {reference, image, &holder,
            Tr::tr("Found the image %1.").arg(imageTitle(reference, image)), reference};
}

} // namespace

bool runsOnHost(const Machine &server)
{
    return server.knownEngine().value_or(Engine()).isHost();
}

Result<std::optional<Image>> ImageChooser::findOn(Machine &machine, const QString &reference,
                                                  const Context &context)
{
    const std::pair key(&machine, reference);
    if (!m_found.contains(key)) {
        TD_TRY(runtime, machine.runtime(context));
        TD_TRY(image, runtime->findImage(reference, context));
        m_found[key] = image;
    }
    return m_found[key];
}

Result<std::optional<ChosenImage>> ImageChooser::findBuiltOn(Machine &machine,
                                                             const Context &context)
{
    for (const BuiltImage &built : std::as_const(m_history.images)) {
        TD_TRY(image, findOn(machine, built.reference, context));
        if (image && image->fingerprint == built.fingerprint) {
            return ChosenImage{
                built.reference,
                *image,
                &machine,
                Tr::tr("The image %1 is up to date.").arg(imageTitle(built.reference, *image)),
                m_dockerfile.uses.base,
                built.files};
        }
    }
    return std::nullopt;
}

Result<> ImageChooser::look(Machine &firstServer, const Context &context)
{
    const Project &project = m_request.project;
    if (runsOnHost(firstServer))
        return {};
    if (project.spec.image.kind == ImageSource::Kind::Use) {
        std::ignore =
            findOn(m_desktop, project.spec.image.value, context); // It may have no engine.
        TD_CHECK(findOn(firstServer, project.spec.image.value, context));
        return {};
    }
    TD_TRY(dockerfile, readDockerfile(project));
    m_dockerfile = dockerfile;
    if (project.spec.code.isEmpty())
        return {};
    TD_TRY(inputs, readImageInputs(project, dockerfile, context));
    m_history.inputs = inputs;
    const std::optional<BuildHistory> last = recallBuilds(project);
    if (last)
        m_change =
            m_request.rebuilds ? Tr::tr("you asked for it") : inputs.changeSince(last->inputs);
    if (last && m_change.isEmpty())
        m_history.images = last->images;
    TD_CHECK(findBuiltOn(firstServer, context));
    return {};
}

Result<> ImageChooser::check(Machine &firstServer, const Context &context)
{
    const Project &project = m_request.project;
    TD_TRY(built, findBuiltOn(firstServer, context));
    if (project.spec.image.kind == ImageSource::Kind::Use || built || runsOnHost(firstServer))
        return {};
    TD_TRY(builder, chooseBuilder(project.spec, m_desktop, firstServer, context));
    if (!builder->host().isLocal() && m_dockerfile.uses.downloads) {
        context.report->warning(
            {ErrorCode::Failed,
             Tr::tr("The image is built on %1, and its Dockerfile downloads packages or files.")
                 .arg(builder->name()),
             Tr::tr("A server with no internet or mirror cannot do that. For such a server, build "
                    "on a "
                    "computer that has Docker and the same kind of processor, or use an image that "
                    "is there.")});
    }
    // With no engine here, nothing could make up for a base that the server cannot get.
    if (!builder->host().isLocal() && !m_desktop.docker(context)) {
        for (const QString &base : std::as_const(m_dockerfile.uses.images))
            TD_CHECK(provideBase(base, m_desktop, firstServer, context));
    }
    // Big files that only the snapshot takes must not be ignored for the build's sake.
    return project.spec.code.isEmpty() || m_dockerfile.uses.readsAll()
               ? checkBuildContext(project, context)
               : Result<>();
}

Result<ChosenImage> ImageChooser::choose(Machine &server, const Snapshot &code,
                                         const Context &context)
{
    const Spec &spec = m_request.project.spec;
    if (runsOnHost(server)) {
        TD_TRY(own, findOn(server, {}, context));
        return ChosenImage{
            {},
            own.value_or(Image()),
            &server,
            Tr::tr("%1 uses its own environment, so no image is built.").arg(server.name())};
    }
    if (spec.image.kind == ImageSource::Kind::Use)
        return use(server, context);
    TD_TRY(there, findBuiltOn(server, context));
    if (there)
        return *there;
    TD_TRY(builder, chooseBuilder(spec, m_desktop, server, context));
    TD_TRY(here, findBuiltOn(*builder, context));
    return here ? *here : build(*builder, code, context);
}

Result<ChosenImage> ImageChooser::build(Machine &builder, const Snapshot &code,
                                        const Context &context)
{
    const Project &project = m_request.project;
    context.report->status(m_change.isEmpty() ? Tr::tr("Building the image…")
                                              : Tr::tr("Building the image, as %1…").arg(m_change));
    TD_TRY(named, buildImage(project, m_dockerfile, m_desktop, builder, context));
    const bool hasCode = !project.spec.code.isEmpty();
    TD_TRY(files,
           hasCode ? findBuiltFiles(project, m_dockerfile.uses, named.image, code, builder, context)
                   : QByteArrayList());
    m_history.images.removeIf(
        [&](const BuiltImage &old) { return old.reference == named.reference; });
    m_history.images.prepend({named.reference, named.image.fingerprint, files});
    m_found[{&builder, named.reference}] = named.image;
    if (hasCode) {
        // If an input was edited during the build, nobody knows which version the image has.
        TD_TRY(dockerfile, readDockerfile(project));
        TD_TRY(after, readImageInputs(project, dockerfile, context));
        rememberBuilds(project, after.changeSince(m_history.inputs).isEmpty()
                                    ? m_history
                                    : BuildHistory{m_history.inputs});
    }

    QString title = imageTitle(named.reference, named.image);
    if (!builder.host().isLocal())
        title = Tr::tr("%1 on %2").arg(title, builder.name());
    return ChosenImage{named.reference,
                       named.image,
                       &builder,
                       m_change.isEmpty()
                           ? Tr::tr("Built the image %1.").arg(title)
                           : Tr::tr("Built the image %1, as %2.").arg(title, m_change),
                       m_dockerfile.uses.base,
                       files};
}

/// Takes the desktop's copy, else the server's, else that of the repeated run, else pulls it.
Result<ChosenImage> ImageChooser::use(Machine &server, const Context &context)
{
    const Spec &spec = m_request.project.spec;
    const QString &reference = spec.image.value;
    TD_TRY(there, findOn(server, reference, context));
    const auto docker = m_desktop.docker(context);
    TD_CHECK(context.checkStop());
    TD_TRY(here, docker ? findOn(m_desktop, reference, context) : std::optional<Image>());
    // The containerd store may list an image that it cannot start, and a ship finds that out.
    TD_TRY(platform, server.platform(context));
    if (there && (!here || (here->fingerprint == there->fingerprint &&
                            platform.engine().store == ImageStore::Classic)))
        return foundImage(reference, *there, server);

    if (const auto &repeated = m_request.repeated; !here && repeated) {
        TD_TRY(former, findOn(*repeated->machine, reference, context));
        if (former)
            return foundImage(reference, *former, *repeated->machine);
    }
    if (!here) {
        context.report->status(Tr::tr("Pulling %1…").arg(reference));
        if (!docker && !platform.docker)
            return docker.error();
        const Docker &engine = docker ? *docker : *platform.docker;
        Result<> pulled = pullImage(engine, reference, context);
        if (!pulled && !docker && context.checkStop()) {
            Error error = docker.error();
            error.message = Tr::tr("The image %1 is not on %2, and cannot come from here: %3")
                                .arg(reference, server.name(), error.message);
            error.detail = pulled.error().detail;
            return error;
        }
        TD_CHECK(pulled);
        TD_TRY(image, engine.image(reference, context));
        if (!docker)
            return foundImage(reference, image, server);
        here = image;
    }
    // A digest does not survive `docker save`, and the server's image of that name is not ours.
    if (there ? there->fingerprint == here->fingerprint : !reference.contains(u'@'))
        return foundImage(reference, *here, m_desktop);
    TD_TRY(named, nameByContents(*docker, spec, *here, context));
    return foundImage(named.reference, named.image, m_desktop);
}

} // namespace td
