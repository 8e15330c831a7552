#include "core/slurm/Reasons.h"

#include "core/base/Tr.h"
#include "core/base/Units.h"

#include <QRegularExpression>

namespace td {
namespace {

/// The text of the first pattern that matches.
QString textForWord(const QString &word,
                    std::initializer_list<std::pair<const char *, QString>> texts)
{
    for (const auto &[pattern, text] : texts) {
        if (word.contains(QRegularExpression(QString::fromLatin1(pattern))))
            return text;
    }
    return {};
}

QString choicesText(const QStringList &choices)
{
    return choices.isEmpty() ? Tr::tr("The cluster's own guide names those that you may use.")
                             : Tr::tr("Choose one of these: %1.").arg(choices.join(u", "));
}

Error refusedFor(const QString &message, const QString &remedy)
{
    return {ErrorCode::InvalidInput, message, remedy};
}

QStringList partitionsWith(const ClusterStatus &status,
                           const std::function<QString(const Partition &)> &describe)
{
    QStringList texts;
    for (const Partition &partition : status.partitions) {
        if (const QString text = describe(partition); !text.isEmpty())
            texts.append(u"%1 (%2)"_s.arg(partition.name, text));
    }
    return texts;
}

/// Slurm refuses too many GPUs, a wrong type, too many cores and too much memory in the same words.
std::optional<Error> judgeNodes(const JobWish &wish, const Partition &partition,
                                const ClusterStatus &status)
{
    const QString &type = wish.options.gpuType;
    const QStringList withGpus = partitionsWith(status, [](const Partition &one) {
        return one.gpuCount() == 0        ? QString()
               : one.gpuTypes().isEmpty() ? QString::number(one.mostGpusOnANode({}))
                                          : one.gpuTypes().join(u", ");
    });
    const QString whereGpusAre =
        withGpus.isEmpty() ? Tr::tr("Slurm lists no GPUs at all. Run without them.")
                           : Tr::tr("These partitions have GPUs: %1.").arg(withGpus.join(u", "));
    const int most = partition.mostGpusOnANode(type);
    if (wish.gpus > 0 && most == 0) {
        return refusedFor(type.isEmpty()
                              ? Tr::tr("The partition %1 has no GPUs.").arg(partition.name)
                              : Tr::tr("The partition %1 has no GPUs of the type “%2”.")
                                    .arg(partition.name, type),
                          whereGpusAre);
    }
    if (wish.gpus > most) {
        return refusedFor(
            Tr::tr("No node of %1 has %2 GPUs. The most that one has is %3.")
                .arg(partition.name, QString::number(wish.gpus), QString::number(most)),
            Tr::tr("The count is for each node. Ask for fewer, on several nodes."));
    }
    if (wish.options.nodes > partition.nodes.size()) {
        return refusedFor(Tr::tr("The partition %1 has only %2 nodes.")
                              .arg(partition.name, QString::number(partition.nodes.size())),
                          Tr::tr("Ask for fewer, or choose another partition."));
    }
    const int cpus = std::ranges::max(partition.nodes, {}, &ClusterNode::cpus).cpus;
    const qint64 memory = std::ranges::max(partition.nodes, {}, &ClusterNode::memory).memory;
    if (wish.spec.cpus.value_or(0) > cpus || wish.spec.memory.value_or(0) > memory) {
        return refusedFor(Tr::tr("The nodes of %1 have at most %2 cores and %3 of memory.")
                              .arg(partition.name, QString::number(cpus), formatBytes(memory)),
                          Tr::tr("Lower the project's CPU cores or its memory limit, or choose "
                                 "another partition."));
    }
    return {};
}

std::optional<Error> judgeTime(const JobWish &wish, const Partition &partition,
                               const ClusterStatus &status)
{
    const auto limit = parseSlurmSeconds(partition.timeLimit);
    const auto minutes = jobMinutes(wish.spec);
    if (!limit || !minutes || qint64(*minutes) * 60 <= *limit)
        return {};
    const QStringList limits = partitionsWith(status, &Partition::timeLimit);
    return refusedFor(
        Tr::tr("The partition %1 allows a job %2, and this one asks for %3.")
            .arg(partition.name, timeSpelling(int(*limit)), timeSpelling(*minutes * 60)),
        Tr::tr("Lower the project's time limit; with retries, the job goes on from its checkpoint. "
               "Or choose another partition: %1.")
            .arg(limits.join(u", ")));
}

Error brokenPolicy(const QString &limit, const ClusterStatus &status)
{
    QStringList limits;
    for (const QString &name : status.qos) {
        limits.append(status.qosLimits.contains(name)
                          ? u"%1 (%2)"_s.arg(name, status.qosLimits[name])
                          : name);
    }
    return refusedFor(describeBrokenLimit(limit),
                      limits.isEmpty()
                          ? Tr::tr("Ask for less, or wait for your other jobs to end.")
                          : Tr::tr("Ask for less, or choose another account or QOS: %1.")
                                .arg(limits.join(u"; ")));
}

Error findRefusal(const QString &words, const JobWish &wish, const ClusterStatus &status,
                  const QString &server)
{
    static const QRegularExpression policy(uR"(\b(?:QOS|Assoc|Max)[A-Z]\w+)"_s);
    const auto says = [&words](const char *text) {
        return words.contains(QLatin1StringView(text), Qt::CaseInsensitive);
    };
    const JobOptions &options = wish.options;
    if (says("invalid partition") || says("no partition specified")) {
        return refusedFor(options.partition.isEmpty()
                              ? Tr::tr("%1 needs a partition to be chosen.").arg(server)
                              : Tr::tr("%1 has no partition “%2”.").arg(server, options.partition),
                          choicesText(status.partitionNames()));
    }
    if (says("invalid account")) {
        return refusedFor(
            options.account.isEmpty()
                ? Tr::tr("%1 needs an account that may use this partition.").arg(server)
                : Tr::tr("You may not use the account “%1” on %2, or not in this partition.")
                      .arg(options.account, server),
            choicesText(status.accounts));
    }
    if (says("invalid qos")) {
        return refusedFor(Tr::tr("You may not use the QOS “%1” on %2.").arg(options.qos, server),
                          choicesText(status.qos));
    }
    if (const auto limit = policy.match(words); limit.hasMatch())
        return brokenPolicy(limit.captured(), status);
    if (const Partition *partition = status.findPartition(options.partition)) {
        for (const auto judge : {judgeNodes, judgeTime}) {
            if (const std::optional<Error> fault = judge(wish, *partition, status))
                return *fault;
        }
    }
    if (says("unable to contact") || says("socket timed out")) {
        return {ErrorCode::Failed, Tr::tr("Slurm's controller on %1 does not answer.").arg(server),
                Tr::tr("Try again later. Jobs that are running go on.")};
    }
    return refusedFor(Tr::tr("Slurm on %1 refuses the job: %2")
                          .arg(server, words.section(u'\n', -1).section(u": "_s, -1)),
                      Tr::tr("Change the job's options or the project's limits. Slurm's own words "
                             "are in the details."));
}

} // namespace

QString describePendingReason(const QString &reason)
{
    const QString text = textForWord(
        reason,
        {{"^(None)?$", Tr::tr("waits for Slurm to look at it")},
         {"^Resources", Tr::tr("waits for free GPUs or nodes")},
         {"^Priority", Tr::tr("waits behind jobs with a higher priority")},
         {"^BeginTime", Tr::tr("waits for the time from which it may start")},
         {"^Dependency", Tr::tr("waits for another job to end")},
         {"^JobArrayTaskLimit", Tr::tr("waits for other trials of its sweep to end")},
         {"^JobHeldUser", Tr::tr("is held until you release it with scontrol")},
         {"^JobHeldAdmin", Tr::tr("is held by an administrator")},
         {"[Mm]aint|^Reservation", Tr::tr("waits for a maintenance or a reservation to pass")},
         {"^ReqNodeNotAvail|^NodeDown|^Nodes required",
          Tr::tr("waits for nodes that are down or taken")},
         {"^Partition(Down|Inactive)", Tr::tr("waits for its partition to open")},
         {"Grp(?!.*Run).*Min|GrpWall|GrpBudget",
          Tr::tr("waits because the account has used up its computing time")},
         {"Grp|PerAccount", Tr::tr("waits because your group is using all that it may")},
         {"^(QOS|Assoc|Max)", Tr::tr("waits because your other jobs use all that you may")}});
    return text.isEmpty() ? Tr::tr("waits, and Slurm says “%1”").arg(reason) : text;
}

QString describeBrokenLimit(const QString &reason)
{
    const QString text = textForWord(
        reason,
        {{"^PartitionTimeLimit", Tr::tr("The job asks for more time than its partition allows")},
         {"^PartitionNodeLimit",
          Tr::tr("The job asks for a number of nodes that its partition does not allow")},
         {"^PartitionConfig|^BadConstraints", Tr::tr("No node of its partition fits the job")},
         {"^DependencyNever", Tr::tr("The job depends on another that has ended the wrong way")},
         {"^Invalid|NotAllowed", Tr::tr("The job's account or QOS may not be used there")},
         {"^launch|^JobLaunch", Tr::tr("The node could not start the job")},
         {"Submit", Tr::tr("You have as many jobs in the queue as you may")},
         {"MaxWall", Tr::tr("The job asks for more time than its account or QOS allows")},
         {"Grp(?!.*Run).*Min|GrpWall", Tr::tr("The account has used up its computing time")},
         {"^QOSMin", Tr::tr("The job asks for less than its QOS demands")},
         {"^(QOS|Assoc|Max)", Tr::tr("The job asks for more than its account or QOS allows")}});
    return text.isEmpty() ? text : Tr::tr("%1 (%2).").arg(text, reason);
}

std::optional<Error> findExceededTime(const JobWish &wish, const ClusterStatus &status)
{
    const JobOptions &options = wish.options;
    // A QOS may lift the limit of a partition, and of several partitions one will do.
    if (const auto limit = parseSlurmSeconds(status.qosTimes.value(options.qos))) {
        return qint64(jobMinutes(wish.spec).value_or(0)) * 60 > *limit
                   ? std::optional(brokenPolicy(u"QOSMaxWallDurationPerJobLimit"_s, status))
                   : std::nullopt;
    }
    const Partition *partition = status.findPartition(options.partition);
    const bool isPlain = partition && !options.partition.contains(u',') && options.extra.isEmpty();
    return isPlain ? judgeTime(wish, *partition, status) : std::nullopt;
}

Error explainRefusal(const QString &words, const JobWish &wish, const ClusterStatus &status,
                     const QString &server)
{
    Error error = findRefusal(words.trimmed(), wish, status, server);
    error.detail = words.trimmed();
    return error;
}

} // namespace td
