#include "core/preflight/ImageCheck.h"

#include "core/gpu/Cuda.h"
#include "core/runtime/docker/Failures.h"
#include "core/runtime/docker/ImageShell.h"

#include <QRegularExpression>

namespace td {
namespace {

// Importing a framework takes seconds, so only its files are read.
constexpr const char *kFindPackagedCuda =
    R"sh(python=$(command -v python3 || command -v python) || exit 0
for folder in $("$python" -c 'import sys; print(" ".join(sys.path))'); do
    sed -n "s/^cuda[^=]*= *.\([0-9][0-9.]*\).*/traindock-cuda \1/p" "$folder/torch/version.py"
    ls -d "$folder"/nvidia_cuda_runtime*.dist-info | sed 's/.*-\([0-9]\)/traindock-cuda \1/'
done 2>/dev/null
exit 0)sh";

Result<QVersionNumber> findPackagedCuda(Machine &holder, const Image &image, const Context &context)
{
    static const QRegularExpression answer(uR"(traindock-cuda (\d+\.\d+))"_s);
    TD_TRY(docker, holder.docker(context));
    Command command{"--env", "NVIDIA_VISIBLE_DEVICES=void"};
    command.addAll(
        shellInImage(image, image.id, QString::fromLatin1(kFindPackagedCuda)).arguments());
    const auto exit = docker.probe(command, std::chrono::seconds(20), context);
    TD_CHECK(context.checkStop());
    const QString said = exit && *exit ? QString::fromUtf8((*exit)->output) : QString();
    return QVersionNumber::fromString(answer.match(said).captured(1));
}

} // namespace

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
        context.report->warning(*problem);
    return {};
}

} // namespace td
