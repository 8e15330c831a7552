#include "core/launch/ImageChoice.h"

#include "core/base/Text.h"
#include "core/launch/ImageCleanup.h"

namespace td {
namespace {

QString ownName(const Spec &spec, const QString &tag)
{
    return u"traindock/%1:%2"_s.arg(slug(spec.name, u"project"_s), tag);
}

/// A name that follows from the contents can never displace anyone's image on a shared server.
Result<ChosenImage> nameByContents(const Docker &docker, const Spec &spec, const Image &image,
                                   const Context &context)
{
    const QString reference = ownName(spec, image.fingerprint.left(12));
    TD_CHECK(docker.tag(image.id, reference, context));
    noteOwnImage(reference);
    return ChosenImage{reference, image};
}

Result<ChosenImage> build(const Project &project, Machine &desktop, const Context &context)
{
    TD_TRY(docker, desktop.docker(context));
    BuildRequest request{project.resolve(project.spec.image.value),
                         project.dockerfile(),
                         {},
                         ownName(project.spec, u"building-"_s + randomHex(8))};
    for (const auto &[name, value] : project.spec.image.arguments)
        request.arguments.append(name + u'=' + value);
    context.report->status(Tr::tr("Building the image…"));
    TD_CHECK(docker.build(request, context));

    const Context brief = context.uncancellable();
    TD_TRY(image, docker.image(request.tag, brief));
    TD_TRY(chosen, nameByContents(docker, project.spec, image, brief));
    TD_CHECK(docker.untag(request.tag, brief.quiet()));
    return chosen;
}

Result<ChosenImage> use(const Spec &spec, Machine &desktop, Machine &server, const Context &context)
{
    const QString &reference = spec.image.value;
    TD_TRY(serverDocker, server.docker(context));
    TD_TRY(there, serverDocker.findImage(reference, context));
    const auto docker = desktop.docker(context);
    TD_CHECK(context.checkStop());
    TD_TRY(here, docker ? docker->findImage(reference, context) : std::optional<Image>());

    if (!here && there)
        return ChosenImage{reference, *there, true};
    if (!docker) {
        Error error = docker.error();
        error.message = Tr::tr("The image %1 is not on %2, and cannot come from here: %3")
                            .arg(reference, server.name(), error.message);
        return error;
    }
    if (!here) {
        context.report->status(Tr::tr("Pulling %1…").arg(reference));
        TD_CHECK(docker->pull(reference, context));
        TD_TRY(pulled, docker->image(reference, context));
        here = pulled;
    }
    // A digest does not survive `docker save`, and the server's image of that name is not ours.
    const bool keepsName =
        there ? there->fingerprint == here->fingerprint : !reference.contains(u'@');
    if (keepsName)
        return ChosenImage{reference, *here};
    return nameByContents(*docker, spec, *here, context);
}

} // namespace

Result<ChosenImage> chooseImage(const Project &project, Machine &desktop, Machine &server,
                                const Context &context)
{
    if (project.spec.image.kind == ImageSource::Kind::Build)
        return build(project, desktop, context);
    return use(project.spec, desktop, server, context);
}

} // namespace td
