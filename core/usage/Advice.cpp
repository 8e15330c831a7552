#include "core/usage/Advice.h"

#include "core/base/Units.h"

#include <QRegularExpression>

namespace td::usage {
namespace {

using diagnosis::Cause;
using diagnosis::Finding;
using Tip = std::optional<Finding>;

constexpr double kNearlyFull = 0.9;

struct CardHistory
{
    int index = 0;
    double meanLoad = 0;
    int peakLoad = 0;
    double idleShare = 0; ///< Of the readings.
    qint64 peakMemory = 0;

    [[nodiscard]] bool isUnused() const
    {
        return peakLoad <= 2 && peakMemory < kMostIdleMebibytes * kMiB;
    }
};

struct Situation
{
    const Observations &seen;
    const Patience &patience;
    const Reading &now;
    QList<CardHistory> cards; ///< Empty until there is enough to judge them all by.

    [[nodiscard]] QStringList cardEvidence() const
    {
        QStringList lines;
        for (const CardHistory &card : cards) {
            lines.append(Tr::tr("GPU %1: %2% load, %3")
                             .arg(card.index)
                             .arg(qRound(card.meanLoad))
                             .arg(formatBytes(card.peakMemory)));
        }
        return lines;
    }
};

QList<CardHistory> cardHistories(const Observations &seen, const Patience &patience)
{
    const Reading &now = seen.readings.last();
    const double from = now.time - patience.gpus;
    if (!seen.isTraining || from < patience.warmUp || seen.readings.first().time > from)
        return {};
    QList<Reading> recent = seen.readings;
    recent.removeIf([from](const Reading &reading) { return reading.time < from; });
    QList<CardHistory> cards(now.gpus.size());
    for (const Reading &reading : std::as_const(recent)) {
        for (qsizetype at = 0; at < cards.size(); ++at) {
            const Gpu gpu = reading.gpus.value(at);
            if (!gpu.load || !gpu.memoryUsed)
                return {};
            CardHistory &card = cards[at];
            card.index = gpu.index;
            card.meanLoad += *gpu.load / double(recent.size());
            card.idleShare += (*gpu.load < 20 ? 1 : 0) / double(recent.size());
            card.peakLoad = std::max(card.peakLoad, *gpu.load);
            card.peakMemory = std::max(card.peakMemory, *gpu.memoryUsed);
        }
    }
    return cards;
}

Tip unusedGpus(const Situation &at)
{
    QList<int> unused;
    for (const CardHistory &card : at.cards) {
        if (card.isUnused())
            unused.append(card.index);
    }
    if (unused.isEmpty())
        return {};
    const bool usesNone = unused.size() == at.cards.size();
    Finding finding{
        Cause::GpuUnused, !usesNone,
        Tr::tr("The run does not use GPU %1.").arg(joinNumbers(unused, u", ")),
        usesNone ? Tr::tr("Unless it is still preparing data, it computes on the CPU. Check that "
                          "the code moves the model to the GPU, and test the image on this server.")
                 : Tr::tr("Several GPUs need a launcher such as torchrun and code that is written "
                          "for it. Otherwise ask for fewer, and leave the rest to others."),
        at.cardEvidence()};
    if (!usesNone && at.seen.spec.launcher == Launcher::None) {
        Spec spec = at.seen.spec;
        spec.gpus = {GpuRequest::Kind::Count, int(at.cards.size() - unused.size())};
        finding.fix = {u"gpus: %1"_s.arg(spec.gpus.count), spec};
    }
    return finding;
}

Tip unevenGpus(const Situation &at)
{
    if (at.cards.size() < 2 || std::ranges::any_of(at.cards, &CardHistory::isUnused))
        return {};
    const auto [least, most] = std::ranges::minmax(at.cards, {}, &CardHistory::meanLoad);
    if (most.meanLoad - least.meanLoad < 40)
        return {};
    return Finding{Cause::GpuUneven, false, Tr::tr("The GPUs are unevenly loaded."),
                   Tr::tr("DataParallel leaves most work to the first card; "
                          "DistributedDataParallel does not. With that, look for work that only "
                          "one rank does, such as validation, and for another job on a card."),
                   at.cardEvidence()};
}

Tip starvedGpus(const Situation &at)
{
    const auto waits = [](const CardHistory &card) {
        return card.peakLoad >= 40 && card.meanLoad < 50 && card.idleShare >= 0.4;
    };
    if (at.cards.isEmpty() || !std::ranges::all_of(at.cards, waits))
        return {};
    static const QRegularExpression remote(
        uR"(\A(nfs|cifs|smb|lustre|ceph|gpfs|beegfs|9p|fuse\.|overlay))"_s);
    QStringList evidence = at.cardEvidence();
    QStringList remedies;
    for (const auto &[path, filesystem] : at.now.datasets) {
        if (!filesystem.contains(remote))
            continue;
        evidence.append(Tr::tr("%1 is on %2").arg(path, filesystem));
        remedies = {Tr::tr("Copy the dataset to a local disk of the server.")};
    }
    if (at.seen.spec.datasets.isEmpty() && at.seen.spec.mounts.isEmpty()) {
        remedies.append(Tr::tr("No dataset is mounted, so the data comes through Docker's overlay "
                               "or the network. Mount it from a local disk."));
    }
    const double cores = at.now.cores.value_or(0);
    evidence.append(Tr::tr("%1 of %2 cores in use").arg(cores, 0, 'f', 1).arg(at.seen.cores));
    remedies.append(cores > 0.85 * at.seen.cores
                        ? Tr::tr("The cores are all busy: decode or resize the data beforehand.")
                        : Tr::tr("There are cores to spare: use more data-loader workers."));
    if (at.now.shm && at.now.shm->size < kGiB) {
        evidence.append(Tr::tr("Shared memory: %1").arg(at.now.shm->toText()));
        remedies.append(Tr::tr("Workers need more shared memory than the run has."));
    }
    return Finding{Cause::GpuStarved, false, Tr::tr("The GPUs spend much time waiting for data."),
                   remedies.join(u' '), evidence};
}

Tip fullMemory(const Situation &at)
{
    const auto &memory = at.now.memory;
    if (!memory || memory->share() < kNearlyFull)
        return {};
    Finding finding{Cause::MemoryNearLimit,
                    true,
                    Tr::tr("Memory is nearly used up."),
                    Tr::tr("When it runs out, the kernel kills a process. Use fewer workers, or "
                           "cache less."),
                    {Tr::tr("Memory: %1").arg(memory->toText())}};
    if (Spec spec = at.seen.spec; spec.memory) {
        spec.memory = std::max(2 * *spec.memory, kGiB);
        finding.fix = {u"memory: "_s + sizeSpelling(*spec.memory), spec};
    }
    return finding;
}

Tip fullShm(const Situation &at)
{
    const auto &shm = at.now.shm;
    if (!shm || shm->share() < kNearlyFull)
        return {};
    Finding finding{Cause::SharedMemoryNearLimit,
                    true,
                    Tr::tr("Shared memory is nearly used up."),
                    Tr::tr("When it runs out, data-loader workers die with a bus error. Give the "
                           "run more, or use fewer workers."),
                    {u"/dev/shm: "_s + shm->toText()}};
    if (Spec spec = at.seen.spec; spec.ipc == Ipc::Private) {
        spec.shm = std::max(2 * shm->size, 8 * kGiB);
        finding.fix = {u"shm: "_s + sizeSpelling(*spec.shm), spec};
    }
    return finding;
}

Tip fullDisk(const Situation &at)
{
    QStringList evidence;
    if (at.now.outputs && at.now.outputs->free() < kGiB)
        evidence << Tr::tr("Free for outputs: %1").arg(formatBytes(at.now.outputs->free()));
    if (at.now.overlay && at.now.overlay->free() < kGiB)
        evidence << Tr::tr("Free for Docker: %1").arg(formatBytes(at.now.overlay->free()));
    if (evidence.isEmpty())
        return {};
    return Finding{Cause::DiskNearlyFull, true, Tr::tr("The disk is nearly full."),
                   Tr::tr("The next checkpoint may not fit. Delete old runs or images now."),
                   evidence};
}

Tip noProgress(const Situation &at)
{
    if (!at.seen.isTraining || at.seen.silentFor.value_or(0) < at.patience.silence)
        return {};
    const QString span = formatDuration(std::chrono::seconds(qint64(*at.seen.silentFor)));
    return Finding{Cause::Stalled, false, Tr::tr("The run has shown no progress for %1.").arg(span),
                   Tr::tr("It may wait for a download, for a question to be answered, or for a "
                          "rank that has died. “py-spy dump” in the Shell tab shows where."),
                   QStringList{Tr::tr("No new log line, and no changed output")} +
                       at.cardEvidence()};
}

Tip nanLoss(const Situation &at)
{
    // One NaN is usual under mixed precision, and a line with no number is prose.
    static const QRegularExpression value(
        uR"(loss\w*['"]?(?:\s*[:=]\s*|\s+is\s+|\s+)(?:tensor\()?[-+]?(nan\b|\d))"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression digit(uR"(\d)"_s);
    static const QRegularExpression lineEnd(uR"([\r\n])"_s);
    QStringList evidence;
    for (const QString &line : at.seen.logEnding.split(lineEnd)) {
        const auto match = value.match(line);
        if (match.hasMatch() && match.capturedLength(1) == 1)
            evidence.clear();
        else if (match.hasMatch() && line.contains(digit))
            evidence.append(match.captured());
    }
    evidence = evidence.size() < 2 ? QStringList() : evidence.last(2);
    if (!at.seen.nanScalar.isEmpty())
        evidence.append(Tr::tr("The last value of %1 is NaN").arg(at.seen.nanScalar));
    if (evidence.isEmpty())
        return {};
    return Finding{Cause::NanLoss, true, Tr::tr("The loss has become NaN."),
                   Tr::tr("The model no longer learns. Stop, and resume from an earlier "
                          "checkpoint with a lower learning rate, gradient clipping or bfloat16."),
                   evidence};
}

Tip strayCheckpoints(const Situation &at)
{
    if (!at.seen.strays.needRescue())
        return {};
    QStringList evidence;
    for (const diagnosis::Stray &stray : at.seen.strays.items.mid(0, 5))
        evidence.append(stray.describe());
    return Finding{
        Cause::StrayFiles, true, Tr::tr("The code saves files outside its outputs folder."),
        Tr::tr("They exist only in the container. Once the run has ended, its page "
               "offers to rescue them. For the next run, correct the project's outputs."),
        evidence};
}

} // namespace

QList<Finding> advise(const Observations &seen, const Patience &patience)
{
    if (seen.readings.isEmpty())
        return {};
    const Situation situation{seen, patience, seen.readings.last(), cardHistories(seen, patience)};
    QList<Finding> findings;
    for (const auto rule : {nanLoss, fullDisk, fullMemory, fullShm, noProgress, unusedGpus,
                            unevenGpus, starvedGpus, strayCheckpoints}) {
        if (Tip tip = rule(situation)) {
            tip->severity = diagnosis::Severity::Warning;
            findings.append(*tip);
        }
    }
    return findings;
}

} // namespace td::usage
