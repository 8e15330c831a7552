#include "core/preflight/ImageCheck.h"

#include "core/base/Files.h"
#include "core/base/KeyedLines.h"
#include "core/gpu/Capability.h"
#include "core/gpu/Cuda.h"
#include "core/plan/Supervision.h"
#include "core/runtime/docker/Failures.h"

#include <QRegularExpression>

namespace td {
namespace {

Result<FrameworkBuild> findFrameworkBuild(Machine &holder, const Image &image,
                                          const Context &context)
{
    static const QRegularExpression answer(uR"(traindock-cuda (\d+\.\d+))"_s);
    TD_TRY(runtime, holder.runtime(context));
    const auto exit = runtime->probeOnce(
        image, commandInImage(image, Command::script(Script::load("image-cuda"))), context);
    TD_CHECK(context.checkStop());
    const QString said = exit && *exit ? QString::fromUtf8((*exit)->output) : QString();
    return FrameworkBuild{
        QVersionNumber::fromString(answer.match(said).captured(1)),
        KeyedLines(said.toUtf8()).first("traindock-cards").split(u' ', Qt::SkipEmptyParts)};
}

} // namespace

Result<ImageLayout> checkImageLayout(const Spec &spec, const Image &image, Machine &holder,
                                     const Context &context)
{
    TD_TRY(runtime, holder.runtime(context));
    Workload look{image.id,
                  Command::script(Script::load("image-layout"),
                                  {spec.code.isEmpty() ? workDirOf(spec, image) : QString(),
                                   image.user, image.variable(u"HOME"_s).value_or(QString())})
                      .addAll(supervisorTools(spec))};
    look.user = u"0"_s;
    const auto exit = runtime->probeOnce(image, look, context);
    TD_CHECK(context.checkStop());
    // Any other failure may be this computer's, as with an image for another processor.
    const KeyedLines said(exit && *exit ? (*exit)->output : QByteArray());
    const QStringList missing = !exit && exit.error().reason == Reason::ProgramMissing
                                    ? QStringList{u"sh"_s}
                                    : said.all("traindock-missing");
    ImageLayout layout{said.first("traindock-home"), said.all("traindock-folder"),
                       said.all("traindock-closed"), said.has("traindock-verbs")};
    // A snapshot hides what the image has in the working folder.
    for (QStringList *paths : {&layout.folders, &layout.closedFiles}) {
        paths->removeIf([&](const QString &path) {
            return !spec.code.isEmpty() && isWithin(path, workDirOf(spec, image));
        });
    }
    if (missing.isEmpty())
        return layout;
    return Error{ErrorCode::InvalidInput,
                 Tr::tr("The image has no %1, which Traindock needs to run a command in it.")
                     .arg(missing.join(u", ")),
                 Tr::tr("Build it on a base with a shell and the usual tools, such as Debian, "
                        "Ubuntu or Alpine, or add BusyBox to it.")};
}

Result<bool> hasPythonForLive(const Image &image, Machine &holder, const Context &context)
{
    TD_TRY(runtime, holder.runtime(context));
    Workload look{
        image.id,
        Command::script(
            R"(python3 -ES -c 'import asyncio, sys; sys.exit(sys.version_info < (3, 6))' 2>/dev/null &&
echo traindock-python; true)")};
    look.user = u"0"_s;
    const auto exit = runtime->probeOnce(image, look, context);
    TD_CHECK(context.checkStop());
    return exit && *exit && KeyedLines((*exit)->output).has("traindock-python");
}

Result<> checkImageFits(const LaunchFacts &facts, Machine &holder, Machine &server,
                        const Context &context)
{
    TD_CHECK(checkArchitecture(facts.image, facts.imageReference, facts.engine, server.name()));
    if (facts.gpus.cards.isEmpty() || facts.engine.isHost())
        return {};
    if (facts.rendezvous.nodes > 1 && !facts.infiniBand.isEmpty() && !facts.layout.hasVerbs) {
        context.report->warning(
            {ErrorCode::Failed,
             Tr::tr("%1 has InfiniBand, but the image lacks its library, so the servers talk over "
                    "TCP, which is slower.")
                 .arg(server.name()),
             Tr::tr("Install libibverbs1 and ibverbs-providers in the Dockerfile.")});
    }

    TD_TRY(build, findFrameworkBuild(holder, facts.image, context));
    const QVersionNumber packaged = build.cuda;
    // From 29.2, --gpus tries CDI before the hook.
    const bool usesHook = facts.engine.kind == RuntimeKind::Docker &&
                          facts.gpus.method == GpuPassthrough::Flag &&
                          QVersionNumber::fromString(facts.engine.version) < QVersionNumber(29, 2);
    CudaFacts cuda{facts.image.environment, facts.gpus.cards, packaged, usesHook, server.name()};
    for (const auto &[name, value] : facts.spec.env)
        cuda.environment.append(name + u'=' + value);
    const std::optional<Error> problem = judgeCuda(cuda);
    if (problem && problem->code != ErrorCode::Warning)
        return *problem;
    if (problem)
        context.report->warning(
            problem->because(Reason::CudaMismatch, server.name() + u' ' + packaged.toString()));
    if (build.cuda.isNull())
        build.cuda =
            QVersionNumber::fromString(facts.image.variable(u"CUDA_VERSION"_s).value_or(QString()));
    if (const auto mismatch = judgeCapability(build, facts.gpus.cards, server.name()))
        context.report->warning(*mismatch);
    return {};
}

} // namespace td
