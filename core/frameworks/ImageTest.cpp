#include "core/frameworks/ImageTest.h"

#include "core/base/Text.h"
#include "core/gpu/Allocation.h"
#include "core/ship/Ship.h"

namespace td {
namespace {

constexpr auto kTestLimit = std::chrono::minutes(5);
const QString kTestMark = u"traindock-trial|"_s;

constexpr const char *kTryOne = R"py(import importlib.util, os, sys
ROWS = [[1.0, 2.0], [3.0, 4.0]]
def try_torch(torch):
    print("Built for CUDA:", torch.version.cuda)
    on_gpu = torch.cuda.is_available()
    matrix = torch.tensor(ROWS, device="cuda" if on_gpu else "cpu")
    return matrix @ matrix, on_gpu, torch.cuda.get_device_name(0) if on_gpu else ""
def try_tensorflow(tf):
    print("Built for CUDA:", tf.test.is_built_with_cuda())
    if not tf.executing_eagerly():
        tf.enable_eager_execution()
    product = tf.matmul(tf.constant(ROWS), tf.constant(ROWS))
    return product.numpy(), "GPU" in product.device, ""
def try_mindspore(ms):
    from mindspore import context, ops
    try:
        context.set_context(mode=context.PYNATIVE_MODE, device_target="GPU")
    except (RuntimeError, ValueError) as refusal:
        print(refusal)
        context.set_context(device_target="CPU")
    getattr(ms, "run_check", print)()  # It prints a failure, and does not raise it.
    matrix = ms.Tensor(ROWS, ms.float32)
    return ops.MatMul()(matrix, matrix).asnumpy(), context.get_context("device_target") == "GPU", ""
name = sys.argv[1]
found = importlib.util.find_spec(name)
if found and found.origin not in (None, "namespace"):
    framework = importlib.import_module(name)
    print(name, framework.__version__)
    product, on_gpu, device = globals()["try_" + name](framework)
    print(ROWS, "squared is", product.tolist())
    if product.tolist() != [[7, 10], [15, 22]]:
        sys.exit("That is wrong.")
    os.write(3, "|".join([framework.__version__, "gpu" if on_gpu else "cpu", device]).encode())
)py";

/// A server that has no GPU to give is still worth the test. One whose GPUs are busy is not.
Result<GpuAllocation> allocateForTest(Machine &server, QString &whyNone, const Context &context)
{
    auto allocation = allocateGpus(server, {{GpuRequest::Kind::Count, 1}}, context);
    whyNone = allocation ? QString() : allocation.error().message;
    if (allocation)
        return allocation;
    Error &error = allocation.error();
    if (error.code == ErrorCode::GpusBusy) {
        error.remedy = Tr::tr("Test again when one is free.");
        return error;
    }
    if (error.code == ErrorCode::Cancelled || mayPass(error) || needsLogin(error))
        return error;
    return GpuAllocation{};
}

Result<Image> imageForTest(Machine &source, Machine &server, const QString &reference,
                           const Context &context)
{
    if (&source != &server && !server.host().isLocal()) {
        const auto here = source.docker(context);
        if (here && here->findImage(reference, context).value_or(std::nullopt)) {
            TD_TRY(shipment, shipImage(source, server, reference, context));
            return shipment.image;
        }
    }
    TD_TRY(docker, server.docker(context));
    return docker.image(reference, context);
}

QString sentenceOn(const FrameworkReport &report, const QString &server)
{
    const QString name = (report.name + u' ' + report.version).trimmed();
    if (report.outcome == TestOutcome::Failed)
        return Tr::tr("%1 failed on %2.").arg(name, server);
    if (report.outcome == TestOutcome::Cpu)
        return Tr::tr("%1 works on %2, but computed only on the CPU.").arg(name, server);
    return report.device.isEmpty()
               ? Tr::tr("%1 computed on a GPU of %2.").arg(name, server)
               : Tr::tr("%1 computed on a GPU of %2: %3.").arg(name, server, report.device);
}

} // namespace

TestOutcome ImageTestReport::outcome() const
{
    const auto has = [this](TestOutcome wanted) {
        return std::ranges::count(frameworks, wanted, &FrameworkReport::outcome) > 0;
    };
    if (frameworks.isEmpty() || has(TestOutcome::Failed))
        return TestOutcome::Failed;
    return has(TestOutcome::Gpu) ? TestOutcome::Gpu : TestOutcome::Cpu;
}

QString ImageTestReport::verdict(const QString &server) const
{
    if (hasTimedOut)
        return Tr::tr("The test on %1 did not end in %2 minutes.")
            .arg(server, QString::number(kTestLimit.count()));
    if (frameworks.isEmpty())
        return Tr::tr("The test found no PyTorch, TensorFlow or MindSpore in the image.");
    QStringList sentences;
    for (const FrameworkReport &framework : frameworks)
        sentences.append(sentenceOn(framework, server));
    return sentences.join(u' ');
}

QString ImageTestReport::remedy() const
{
    if (hasTimedOut)
        return Tr::tr(
            "Check the server's load, and that the image's entrypoint runs its arguments.");
    if (frameworks.isEmpty())
        return Tr::tr("It uses the first python3 or python on the image's PATH. Install one of "
                      "them for that Python.");
    if (outcome() == TestOutcome::Failed)
        return Tr::tr("The end of its output says why.");
    if (outcome() == TestOutcome::Gpu)
        return {};
    if (gpus.isEmpty())
        return Tr::tr("The container got no GPU. %1").arg(whyNoGpu);
    return Tr::tr("The container was given GPU %1. Use a build of the framework for CUDA, in a "
                  "version that the server's driver supports.")
        .arg(joinNumbers(gpus, u", "));
}

Result<ImageTestReport> tryImage(Machine &source, Machine &server, const QString &reference,
                                 const Context &context)
{
    context.report->status(Tr::tr("Checking %1…").arg(server.name()));
    TD_TRY(runtime, server.runtime(context));
    QString whyNoGpu;
    TD_CHECK(allocateForTest(server, whyNoGpu, context));
    TD_TRY(image, imageForTest(source, server, reference, context));
    // Others may have taken GPUs while the image was shipped.
    TD_TRY(allocation, allocateForTest(server, whyNoGpu, context.quiet()));

    context.report->status(Tr::tr("Computing on %1…").arg(server.name()));
    Workload test =
        commandInImage(image, Command::script(Script::load("image-frameworks"), {kTryOne}));
    test.gpus = allocation.access();
    test.env = {{u"TF_FORCE_GPU_ALLOW_GROWTH"_s, u"true"_s}};
    TD_TRY(exit, runtime->probe(test, kTestLimit, context));
    ImageTestReport report =
        exit ? imageTestFromLog(exit->output) : ImageTestReport{.hasTimedOut = true};
    if (exit && !exit->ok() && report.frameworks.isEmpty()) {
        return Error{ErrorCode::Failed,
                     Tr::tr("The image does not run on %1: its container ended with code %2.")
                         .arg(server.name(), QString::number(exit->code)),
                     Tr::tr("Check that it is made for that server's architecture, and that its "
                            "entrypoint works."),
                     report.output};
    }
    report.gpus = allocation.indexes;
    report.whyNoGpu = whyNoGpu;
    return report;
}

ImageTestReport imageTestFromLog(const QByteArray &log)
{
    ImageTestReport report;
    QStringList shown;
    for (const QString &line : withoutControls(QString::fromUtf8(log)).split(u'\n')) {
        const QStringList fields = line.trimmed().left(300).split(u'|');
        const auto outcome = kTestOutcomeNames.find(fields.value(3));
        if (line.startsWith(kTestMark) && outcome)
            report.frameworks.append({fields[1], fields[2], *outcome, fields.value(4)});
        else
            shown.append(line);
    }
    report.output = shown.join(u'\n').trimmed();
    return report;
}

} // namespace td
