#include "core/base/Text.h"
#include "core/diagnosis/Rules.h"

namespace td::diagnosis::judge {

OptionalFinding cudaError(const Clue &clue)
{
    constexpr qint64 kSlackSeconds = 60;
    constexpr qsizetype kMostXids = 3;
    const Facts &facts = clue.facts;
    Finding finding{
        Cause::CudaError, true, Tr::tr("A kernel failed on the GPU: %1.").arg(clue.subject),
        clue.subject.contains(u"assert")
            ? Tr::tr("An index was out of range, such as a label beyond the number of classes or "
                     "a token beyond the vocabulary. With CUDA_LAUNCH_BLOCKING=1 the traceback "
                     "shows where.")
            : Tr::tr("With CUDA_LAUNCH_BLOCKING=1 the traceback shows where. If it comes at "
                     "random and always on one card, show the server's administrator the Xid "
                     "lines in “sudo dmesg”.")};
    for (const XidLine &xid : facts.container ? facts.server.xids : QList<XidLine>()) {
        const QDateTime time = facts.server.booted.addSecs(xid.secondsSinceBoot);
        if (time >= facts.container->started &&
            time <= facts.container->finished.addSecs(kSlackSeconds))
            finding.evidence.append(Tr::tr("The server's kernel noted: %1").arg(xid.text));
    }
    finding.evidence = finding.evidence.last(std::min(finding.evidence.size(), kMostXids));
    finding.fix = fixWithVariables(facts, {{u"CUDA_LAUNCH_BLOCKING"_s, u"1"_s}});
    return finding;
}

OptionalFinding gpuMemory(const Clue &clue)
{
    Finding finding{Cause::GpuMemory, true, Tr::tr("A GPU ran out of memory."),
                    Tr::tr("Use a smaller batch or mixed precision, and check that no one else is "
                           "on the same GPU. The container's memory and shm settings have no "
                           "bearing on this.")};
    static const QRegularExpression option(uR"((--batch(?:[-_]size)?[= ])(\d{1,9})\b)"_s);
    const Facts &facts = clue.facts;
    const QRegularExpressionMatch batch =
        option.match(facts.spec ? facts.spec->command : QString());
    if (const int size = batch.captured(2).toInt();
        size > 1 && facts.command.contains(batch.captured())) {
        const QString smaller = batch.captured(1) + QString::number(size / 2);
        finding.fix = fixWith(facts, smaller, [&](Spec &spec) {
            spec.command.replace(batch.capturedStart(), batch.capturedLength(), smaller);
        });
    }
    return finding;
}

OptionalFinding gpuAccessLost(const Clue &clue)
{
    const std::optional<Exit> &outside = clue.facts.server.gpuList;
    if (outside && !outside->ok()) {
        OptionalFinding finding = gpuDriver(clue);
        finding->evidence.append(Tr::tr("nvidia-smi fails on the server too: %1")
                                     .arg(lastLines(outside->output + outside->errors, 1)));
        return finding;
    }
    Finding finding{
        Cause::GpuAccessLost, outside.has_value(), Tr::tr("The container lost access to its GPUs."),
        Tr::tr("Recreate the container: run again, or resume from a checkpoint. This happens to "
               "running containers after “systemctl daemon-reload” or “docker update”. If it "
               "recurs, have the server hand out GPUs through CDI.")};
    if (outside)
        finding.evidence.append(Tr::tr("nvidia-smi works on the server, so the driver is sound."));
    finding.fix = fixWith(clue.facts, Tr::tr("a new container"), [](Spec &) {});
    return finding;
}

OptionalFinding gpuDriver(const Clue &clue)
{
    return Finding{Cause::GpuDriver, true,
                   Tr::tr("The server's NVIDIA driver, or one of its GPUs, is not working."),
                   clue.line().contains(u"version mismatch")
                       ? Tr::tr("The driver was upgraded while the old one is still loaded. Have "
                                "the server restarted.")
                       : Tr::tr("Show its administrator what nvidia-smi says there. A restart of "
                                "the server often helps; a change to the run does not.")};
}

OptionalFinding oldDriver(const Clue &clue)
{
    return Finding{Cause::OldDriver, true,
                   clue.subject.isEmpty()
                       ? Tr::tr("The server's NVIDIA driver is too old for the image's CUDA.")
                       : Tr::tr("The server's NVIDIA driver is too old for the image's CUDA %1.")
                             .arg(clue.subject),
                   Tr::tr("Use an image whose CUDA is no newer than the version that nvidia-smi "
                          "shows on the server, or have the driver upgraded.")};
}

OptionalFinding noGpu(const Clue &clue)
{
    const Facts &facts = clue.facts;
    if (facts.spec && facts.spec->gpus.kind == GpuRequest::Kind::None) {
        return Finding{Cause::NoGpu,
                       true,
                       Tr::tr("The code needs a GPU, and the run was given none."),
                       Tr::tr("Ask for GPUs, or tell the code to use the CPU."),
                       {},
                       fixWith(facts, u"gpus: 1"_s,
                               [](Spec &spec) { spec.gpus = {GpuRequest::Kind::Count, 1}; })};
    }
    return Finding{Cause::NoGpu, true, Tr::tr("The code found no GPU that it can use."),
                   Tr::tr("Check that the container has GPUs, that the image's framework is a CUDA "
                          "build, and CUDA_VISIBLE_DEVICES: in a container, GPUs count from 0.")};
}

OptionalFinding duplicateGpu(const Clue &clue)
{
    return Finding{clue.line().contains(u"Duplicate") ? Cause::Nccl : Cause::NoGpu, true,
                   Tr::tr("The code's processes do not match the run's GPUs."),
                   Tr::tr("Start one process for each GPU, and let each take the GPU numbered "
                          "LOCAL_RANK. In a container, GPUs count from 0.")};
}

OptionalFinding nccl(const Clue &clue)
{
    if (clue.line().contains(u"Watchdog")) {
        return Finding{Cause::Nccl, true,
                       Tr::tr("NCCL timed out waiting for one of the processes."),
                       Tr::tr("Every rank has to make the same collective calls. Look for a rank "
                              "that skips a batch, or that validates or saves for longer than the "
                              "timeout of init_process_group.")};
    }
    Finding finding{Cause::Nccl, true, Tr::tr("NCCL could not link the GPUs."),
                    Tr::tr("With NCCL_DEBUG=INFO the log says why. Usual causes are too little "
                           "shared memory, the wrong NCCL_SOCKET_IFNAME, and a board that needs "
                           "NCCL_P2P_DISABLE=1.")};
    finding.fix = fixWithVariables(clue.facts, {{u"NCCL_DEBUG"_s, u"INFO"_s}});
    return finding;
}

OptionalFinding localRank(const Clue &clue)
{
    const Facts &facts = clue.facts;
    Finding finding{
        Cause::LocalRank, true,
        Tr::tr("The script does not take the %1 that its launcher passes.").arg(clue.subject)};
    const bool isDashed = clue.subject == u"--local-rank";
    const Launcher suited = isDashed ? Launcher::TorchDistributedLaunch : Launcher::Torchrun;
    finding.remedy =
        isDashed ? Tr::tr("PyTorch 2 spells it with a dash. Leave torch.distributed.launch to "
                          "Traindock's launcher setting, which passes --local_rank, or have the "
                          "script read LOCAL_RANK and use torchrun.")
                 : Tr::tr("Use torchrun, which passes the rank as the variable LOCAL_RANK.");
    static const QRegularExpression byHand(
        uR"( -m torch\.distributed\.launch(?: +--(?:nproc[-_]per[-_]node|master[-_]port)[= ]\S+)*(?= +[^-\s]))"_s);
    if (!facts.spec)
        return finding;
    const bool canTakeOver = facts.spec->launcher == Launcher::None
                                 ? facts.spec->command.contains(byHand)
                                 : facts.spec->launcher != suited;
    if (canTakeOver) {
        finding.fix =
            fixWith(facts, u"launcher: "_s + kLauncherNames.name(suited), [&](Spec &spec) {
                spec.command.remove(byHand);
                spec.launcher = suited;
            });
    }
    return finding;
}

} // namespace td::diagnosis::judge
