#include "core/preflight/ImageCheck.h"

#include "core/base/KeyedLines.h"
#include "core/gpu/Cuda.h"
#include "core/plan/Supervision.h"
#include "core/runtime/docker/Failures.h"

#include <QRegularExpression>

namespace td {
namespace {

Result<QVersionNumber> findPackagedCuda(Machine &holder, const Image &image, const Context &context)
{
    static const QRegularExpression answer(uR"(traindock-cuda (\d+\.\d+))"_s);
    TD_TRY(runtime, holder.runtime(context));
    const auto exit = runtime->probeOnce(
        image, commandInImage(image, Command::script(Script::load("image-cuda"))), context);
    TD_CHECK(context.checkStop());
    const QString said = exit && *exit ? QString::fromUtf8((*exit)->output) : QString();
    return QVersionNumber::fromString(answer.match(said).captured(1));
}

} // namespace

Result<> checkImageTools(const Spec &spec, const Image &image, Machine &holder,
                         const Context &context)
{
    TD_TRY(runtime, holder.runtime(context));
    const Command look = Command::script(Script::load("image-tools")).addAll(supervisorTools(spec));
    const auto exit = runtime->probeOnce(image, {image.id, look}, context);
    TD_CHECK(context.checkStop());
    // Any other failure may be this computer's, as with an image for another processor.
    QStringList missing;
    if (!exit && exit.error().reason == Reason::ProgramMissing)
        missing = {u"sh"_s};
    else if (exit && *exit)
        missing = KeyedLines((*exit)->output).all("traindock-missing");
    if (missing.isEmpty())
        return {};
    return Error{ErrorCode::InvalidInput,
                 Tr::tr("The image has no %1, which Traindock needs to run a command in it.")
                     .arg(missing.join(u", ")),
                 Tr::tr("Build it on a base with a shell and the usual tools, such as Debian, "
                        "Ubuntu or Alpine, or add BusyBox to it.")};
}

Result<> checkImageFits(const LaunchFacts &facts, Machine &holder, Machine &server,
                        const Context &context)
{
    TD_CHECK(checkArchitecture(facts.image, facts.imageReference, facts.engine, server.name()));
    if (facts.gpus.cards.isEmpty())
        return {};

    TD_TRY(packaged, findPackagedCuda(holder, facts.image, context));
    // From 29.2, --gpus tries CDI before the hook.
    const bool usesHook = facts.gpus.method == GpuPassthrough::Flag &&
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
    return {};
}

} // namespace td
