#include "core/base/Files.h"
#include "core/diagnosis/Downloads.h"
#include "core/plan/LaunchPlan.h"

#include <QDir>
#include <QUrl>

namespace td::diagnosis::judge {
namespace {

/// 0 if it is the server's, or not known.
qint64 shmSizeOf(const Facts &facts)
{
    return facts.container ? facts.container->shmSize : 0;
}

QString absoluteIn(const Facts &facts, const QString &path)
{
    return QDir::cleanPath(QDir(u'/' + facts.workDir).absoluteFilePath(path));
}

bool isTight(const DiskRoom &disk)
{
    return disk.freeBytes < 256 * kMiB;
}

QString waysToMakeRoom()
{
    return Tr::tr("Delete old runs and images, keep fewer checkpoints, or give the server "
                  "a folder for runs on a larger disk. What the code writes outside its "
                  "mounts goes to Docker's own disk.");
}

Finding withFreeSpace(Finding finding, const QList<DiskRoom> &disks)
{
    for (const DiskRoom &disk : disks) {
        finding.evidence.append(
            Tr::tr("%1 has %2 free now.").arg(disk.path, formatBytes(disk.freeBytes)));
    }
    return finding;
}

/// Libraries and scripts say that a file is missing whenever they cannot open it.
Finding fileInDoubt(const Clue &clue, Finding missing)
{
    const Facts &facts = clue.facts;
    const bool isOfSafetensors = clue.linesUpTo(4).join(u'\n').contains(u"safetensors");
    Finding finding = std::move(missing);
    if (facts.hasDoubtfulFile.value_or(isOfSafetensors && !clue.subject.isEmpty())) {
        finding = {Cause::NotPermitted, true,
                   Tr::tr("The code could not open %1, and may have no permission to read it.")
                       .arg(clue.subject),
                   Tr::tr("It calls such a file missing. Make it readable with “chmod a+r”, or run "
                          "as root; safetensors saves its files for their owner alone.")};
        if (facts.hasDoubtfulFile)
            finding.evidence.append(Tr::tr("The file is in the container."));
    }
    finding.certain = facts.hasDoubtfulFile.has_value() && isOfSafetensors;
    if (!facts.hasDoubtfulFile && !clue.subject.isEmpty())
        finding.doubtfulFile = absoluteIn(facts, clue.subject);
    return finding;
}

/// A tool's complaint is often harmless, unless it is the last thing that was said.
bool isPassingComplaint(const Clue &clue)
{
    constexpr qsizetype kLastWords = 3;
    static const QRegularExpression exception(
        uR"(\A[\w.]*(?:Error|Exception)\b|can't open file)"_s);
    return !clue.line().contains(exception) && clue.log.lines.size() - clue.row > kLastWords;
}

} // namespace

OptionalFinding sharedMemory(const Clue &clue)
{
    const Facts &facts = clue.facts;
    Finding finding{Cause::SharedMemory, true,
                    Tr::tr("The container ran out of shared memory (/dev/shm)."),
                    Tr::tr("Raise shm (Docker's --shm-size), or use fewer data-loader workers. "
                           "Freeing disk space does not help.")};
    if (facts.spec && facts.spec->ipc == Ipc::Host) {
        finding.remedy = Tr::tr("With ipc: host it shares the server's /dev/shm, which is full. "
                                "Give it its own, or use fewer data-loader workers.");
        finding.fix =
            fixWith(facts, u"ipc: private"_s, [](Spec &spec) { spec.ipc = Ipc::Private; });
    } else if (const qint64 size = shmSizeOf(facts); size > 0) {
        const qint64 larger = std::max(kDefaultShm, 2 * std::min(size, kGiB * kGiB));
        finding.evidence.append(Tr::tr("Its shared memory was %1.").arg(sizeSpelling(size)));
        finding.fix = fixWith(facts, u"shm: "_s + sizeSpelling(larger),
                              [larger](Spec &spec) { spec.shm = larger; });
    }
    // Workers fill it within moments, but hardly by this much between two samples.
    if (const auto used = facts.mostShmUsed; used && shmSizeOf(facts) - *used > kDefaultShm / 2) {
        finding.certain = false;
        finding.evidence.append(
            Tr::tr("No sample shows more than %1 of it in use.").arg(formatBytes(*used)));
        finding.remedy += u' ' + Tr::tr("A bus error also comes when a memory-mapped file shrinks "
                                        "or its network disk fails.");
    }
    return finding;
}

OptionalFinding busError(const Clue &clue)
{
    OptionalFinding finding = sharedMemory(clue);
    finding->certain = false; // A mapped file that has shrunk does the same.
    return finding;
}

OptionalFinding noSpace(const Clue &clue)
{
    static const QRegularExpression shm(uR"(/dev/shm|shared_memory|SemLock|shm_open)"_s);
    static const QRegularExpression path(uR"(['" ][\w.~]*/[\w.]|device: ')"_s);
    const Facts &facts = clue.facts;
    if (clue.line().contains(shm))
        return sharedMemory(clue);

    // Both give the same error, and a failed write does not name its file.
    const QList<DiskRoom> &disks = facts.server.disks;
    const bool isFull = std::ranges::any_of(disks, isTight);
    const bool hasRoom = !disks.isEmpty() && !isFull;
    const bool isQuota = clue.line().contains(u"quota");
    const bool usesShm = (clue.linesUpTo(6) << facts.command).join(u'\n').contains(shm);
    const bool hasLittleShm = shmSizeOf(facts) > 0 && shmSizeOf(facts) < kDefaultShm;
    const bool blamesShm = !isFull && !isQuota && !clue.line().contains(path) &&
                           (usesShm || (hasRoom && hasLittleShm));
    Finding finding{Cause::DiskFull, isQuota || !hasRoom,
                    isQuota ? Tr::tr("Your disk quota on the server is used up.")
                            : Tr::tr("A disk on the server was full."),
                    waysToMakeRoom()};
    if (blamesShm) {
        finding = *sharedMemory(clue);
        finding.certain = usesShm && hasRoom;
    }
    return withFreeSpace(finding, disks);
}

OptionalFinding failedSave(const Clue &clue)
{
    const QList<DiskRoom> &disks = clue.facts.server.disks;
    return withFreeSpace({Cause::DiskFull, std::ranges::any_of(disks, isTight),
                          Tr::tr("PyTorch could not write a checkpoint, as happens when a disk is "
                                 "full or a quota is used up."),
                          waysToMakeRoom()},
                         disks);
}

OptionalFinding commandNotFound(const Clue &clue)
{
    constexpr int kShellsCode = 127;
    const bool agrees = clue.facts.exitCode().value_or(kShellsCode) == kShellsCode;
    if (!agrees && isPassingComplaint(clue))
        return {};
    return Finding{Cause::CommandNotFound, agrees,
                   Tr::tr("The image has no command “%1”.").arg(clue.subject),
                   clue.subject == u"python"
                       ? Tr::tr("Many images have only python3. Call that, or install Python in "
                                "the Dockerfile.")
                       : Tr::tr("Check its spelling, or install it in the Dockerfile. If it is a "
                                "script that is there, check its first line and that its lines do "
                                "not end in CRLF.")};
}

OptionalFinding missingModule(const Clue &clue)
{
    if (clue.subject.startsWith(u"libcuda.so") || clue.subject.startsWith(u"libnvidia-"))
        return noGpu(clue); // These come with the GPUs, not with the image.
    if (clue.facts.runtime == RuntimeKind::Host) {
        return Finding{
            Cause::MissingModule, true,
            Tr::tr("The server's environment lacks %1.").arg(clue.subject),
            Tr::tr("Install it with the project's setup, such as “pip install -r "
                   "requirements.txt”, or edit the server and choose another environment.")};
    }
    if (clue.subject.contains(u".so") && clue.line().contains(u"shared object")) {
        return Finding{Cause::MissingModule, true,
                       Tr::tr("The image lacks the library %1.").arg(clue.subject),
                       clue.subject.startsWith(u"libGL.")
                           ? Tr::tr("In the Dockerfile, install opencv-python-headless instead of "
                                    "opencv-python, or add the package libgl1.")
                           : Tr::tr("Install the package that has it in the Dockerfile.")};
    }
    return Finding{Cause::MissingModule, true,
                   Tr::tr("Python cannot find the module %1.").arg(clue.subject),
                   Tr::tr("Add its package to requirements.txt or the Dockerfile. If it is your "
                          "own, check that .dockerignore does not leave it out of the image.")};
}

OptionalFinding missingFile(const Clue &clue)
{
    if (isPassingComplaint(clue))
        return {};
    // Some code shrugs off a failed download, and stumbles only when it opens the file.
    static const QRegularExpression offline(
        u"<urlopen error|Could not resolve host|Failed to establish a new connection"_s);
    if (const Download wanted = findDownload(clue);
        !clue.subject.isEmpty() && wanted.url.endsWith(u'/' + clue.subject.section(u'/', -1)) &&
        clue.linesUpTo(kNearbyLines).join(u'\n').contains(offline))
        return downloadFailed(clue, wanted);
    const bool isSystemsWord =
        clue.line().contains(u"[Errno 2]") || clue.line().endsWith(u": No such file or directory");
    const Finding missing{
        Cause::MissingFile, true,
        clue.subject.isEmpty() ? Tr::tr("The code did not find a file or folder that it needs.")
        : isSystemsWord        ? Tr::tr("There is no %1 in the container.").arg(clue.subject)
                               : Tr::tr("The code did not find %1.").arg(clue.subject),
        Tr::tr("Paths are the container's, not the server's. Check where each dataset "
               "is mounted and that its folder is not empty, and that .dockerignore "
               "does not leave the file out of the image.")};
    return isSystemsWord ? missing : fileInDoubt(clue, missing);
}

OptionalFinding readOnly(const Clue &clue)
{
    if (isPassingComplaint(clue))
        return {};
    const Facts &facts = clue.facts;
    Finding finding{Cause::NotPermitted, true,
                    Tr::tr("The code tried to write %1, which is read-only.").arg(clue.subject),
                    Tr::tr("Datasets are read-only unless they are marked writable. Mark it, or "
                           "have the code write to the outputs folder.")};
    const QList<Mount> datasets = facts.spec ? facts.spec->datasets : QList<Mount>();
    for (qsizetype index = 0; index < datasets.size(); ++index) {
        const Mount &dataset = datasets[index];
        if (!dataset.writable &&
            isWithin(absoluteIn(facts, clue.subject), absoluteIn(facts, dataset.at))) {
            finding.fix = fixWith(facts, Tr::tr("%1 writable").arg(dataset.at),
                                  [index](Spec &spec) { spec.datasets[index].writable = true; });
        }
    }
    return finding;
}

OptionalFinding notPermitted(const Clue &clue)
{
    constexpr int kCannotExecute = 126;
    if (isPassingComplaint(clue))
        return {};
    const Facts &facts = clue.facts;
    if (facts.exitCode() == kCannotExecute) {
        return Finding{Cause::NotPermitted, true, Tr::tr("%1 is not executable.").arg(clue.subject),
                       Tr::tr("Give it “chmod +x”, or call it through sh or python.")};
    }
    Finding finding{Cause::NotPermitted, true,
                    Tr::tr("The code has no permission for %1.").arg(clue.subject),
                    Tr::tr("Make what it reads readable with “chmod -R a+rX”, and have it write to "
                           "the outputs folder. If it needs folders that are root's in the image, "
                           "run it as root; the outputs still become yours.")};
    if (facts.spec && facts.spec->user == ContainerUser::Me) {
        finding.fix =
            fixWith(facts, u"user: root"_s, [](Spec &spec) { spec.user = ContainerUser::Root; });
    }
    return finding;
}

OptionalFinding portInUse(const Clue &clue)
{
    static const QRegularExpression number(uR"((?:port:? |[\d\]]:|', )(\d{2,5})\b(?![:.]\d))"_s);
    const QString port =
        clue.subject.isEmpty() ? number.match(clue.line()).captured(1) : clue.subject;
    Finding finding{Cause::PortInUse, true,
                    port.isEmpty() ? Tr::tr("A port that the run needs is in use.")
                                   : Tr::tr("Port %1 is in use.").arg(port),
                    Tr::tr("Choose another port, or end what holds it; “ss -ltnp” on the server "
                           "shows that. On a private network, a run's ports are its own.")};
    if (clue.facts.spec && clue.facts.spec->network == Network::Host) {
        finding.fix = fixWith(clue.facts, u"network: private"_s,
                              [](Spec &spec) { spec.network = Network::Private; });
    }
    return finding;
}

OptionalFinding crash(const Clue &clue)
{
    return Finding{Cause::Crash, true,
                   Tr::tr("Native code crashed: %1.")
                       .arg(clue.subject.isEmpty() ? u"SIGSEGV"_s : clue.subject),
                   clue.subject.startsWith(u"Illegal")
                       ? Tr::tr("A library was built for instructions, such as AVX, that the "
                                "server's CPU lacks. Use another build of it.")
                       : Tr::tr("With PYTHONFAULTHANDLER=1 the log shows where. Check that "
                                "compiled extensions match the framework's version.")};
}

} // namespace td::diagnosis::judge
