#include "core/run/FolderReader.h"

#include "core/gpu/Allocation.h"
#include "core/run/RunFolder.h"

#include <QRegularExpression>

namespace td {
namespace {

/// By their paths in one folder. A path that starts with a colon is a fact about that file.
using FolderFiles = QMap<QString, QByteArray>;

/// What run-list.sh has printed.
struct FolderListing
{
    FolderFiles facts;
    QHash<QString, FolderFiles> folders;
    QList<std::pair<QString, QByteArray>> ofQueues;

    [[nodiscard]] QStringList paths(const QString &fact) const
    {
        return QString::fromUtf8(facts.value(fact))
            .remove(u"./"_s)
            .split(u'\n', Qt::SkipEmptyParts);
    }
};

FolderListing parseFolderListing(const QByteArray &output)
{
    const QByteArrayList fields = output.split('\0');
    FolderListing listing;
    for (qsizetype index = 0; index + 1 < fields.size(); index += 2) {
        const QString name = QString::fromUtf8(fields[index]);
        const QByteArray &value = fields[index + 1];
        const QStringList parts = name.split(u'/').mid(1);
        const qsizetype depth = parts.value(1) == u"trials" ? 3 : 1;
        if (parts.isEmpty()) {
            listing.facts.insert(name, value);
        } else if (parts.value(1) == u"workers" || parts.value(2) == u".paused") {
            listing.ofQueues.append({parts.join(u'/'), value});
        } else {
            listing.folders[parts.mid(0, depth).join(u'/')].insert(
                (name.startsWith(u':') ? u":"_s : QString()) + parts.mid(depth).join(u'/'), value);
        }
    }
    return listing;
}

QMap<QString, SweepQueue> queuesOf(const FolderListing &listing)
{
    QMap<QString, SweepQueue> sweeps;
    for (const QString &path : listing.paths(u":queue"_s)) {
        const QStringList parts = path.split(u'/');
        SweepQueue &queue = sweeps[parts.first()];
        const QString trial = parts.last().section(u'.', 1);
        if (parts.value(1) == u"workers")
            queue.lackingFolders.insert(parts.value(2).toInt());
        else if (parts.value(2) == u".waiting" && isRunId(trial))
            queue.waiting.insert(parts.last(), trial);
        else if (isRunId(trial))
            queue.running.insert(trial, parts.last().section(u'.', 0, 0).toInt());
    }
    for (const auto &[path, text] : listing.ofQueues) {
        SweepQueue &queue = sweeps[path.section(u'/', 0, 0)];
        if (path.endsWith(u".paused"))
            queue.state = text.startsWith("failing") ? SweepState::Failing : SweepState::Paused;
        else if (const int place = text.trimmed().toInt(); place > 0)
            queue.place = queue.place == 0 ? place : std::min(place, queue.place);
    }
    for (const auto &[id, queue] : sweeps.asKeyValueRange())
        queue.isBeingLaunched = listing.folders.value(id).value(u":launching"_s) == "alive";
    return sweeps;
}

/// The folder for runs may hold other things too, so only one that a launch has named counts.
std::optional<RunRecord> standInRecord(const QString &id, const FolderFiles &files,
                                       const Account &account)
{
    static const QRegularExpression launched(
        uR"(\A(.+)-[0-9a-f]{6}(?:-node\d+|(?:-part\d+)?(-\d+))?\z)"_s);
    const QRegularExpressionMatch match = launched.match(id);
    const auto ended = files.constFind(u":state/ended"_s);
    if (!match.hasMatch() || ended == files.cend() || files.value(u":launching"_s) == "alive")
        return {};
    RunRecord record;
    record.id = id;
    record.name = match.captured(1) + match.captured(2);
    record.owner = account.user;
    record.hostId = account.hostId;
    record.created = parseStartTime(*ended);
    record.version = files.contains(u"state/began"_s) ? kRunVersion : 1;
    return record;
}

std::optional<Run> runInFolder(const QString &folder, const FolderFiles &files,
                               const Account &account)
{
    const QString id = folder.section(u'/', -1);
    std::optional<RunRecord> record = recordFromJson(parseJson(files.value(u"run.json"_s)));
    const bool isDamaged = !record;
    if (isDamaged)
        record = standInRecord(id, files, account);
    // A sweep's code can write to the folders of its trials, so what could lead out of them is not
    // believed.
    const bool hasLink = files.contains(u":project"_s) || files.contains(u":outputs"_s) ||
                         files.contains(u":state"_s);
    if (!record || record->id != id || !isRunId(id) || hasLink)
        return {};
    if (folder == id) {
        record->trial.reset();
    } else {
        record->adopted.reset();
        record->trial = record->trial.value_or(TrialOf{{}, folder.section(u'/', 0, 0)});
        record->trial->sweep = folder.section(u'/', 0, 0);
    }

    Run run{*record, account.runRoot + u'/' + folder};
    run.hasFolder = true;
    run.isDamaged = isDamaged;
    run.stopRequested = files.contains(u":stop-requested"_s);
    if (const auto taken = files.constFind(u"state/gpus"_s); taken != files.cend())
        run.takenGpus = parseTakenGpus(*taken);
    // Version 1 notes no beginning, but it wrote state/gpus when its wait was over.
    run.began =
        parseStartTime(files.value(run.isSupervised() ? u"state/began"_s : u":state/gpus"_s));
    run.noted = parseEnding(files.value(u"state/ended"_s));
    run.note = QString::fromUtf8(files.value(u"note"_s)).left(kLongestNote);
    if (const auto labels = files.constFind(u"labels.json"_s); labels != files.cend())
        run.userLabels = labelsFromJson(parseJson(*labels));
    if (!run.userLabels.name.isEmpty())
        run.record.name = run.userLabels.name;
    if (const qint64 ticket = files.value(u"state/ticket"_s).trimmed().toLongLong();
        ticket > 0 && !record->trial)
        run.queue = {files.value(u"state/place"_s).trimmed().toInt(), QString::number(ticket)};
    if (const auto marker = files.constFind(u":launching"_s);
        marker != files.cend() && !run.began.isValid() && !run.noted)
        run.launch = *marker == "alive" ? LaunchState::UnderWay : LaunchState::Abandoned;
    return run;
}

} // namespace

Result<RunFolders> FolderReader::readAll(Machine &machine, const Context &context)
{
    if (m_since.isEmpty())
        m_since = u"0"_s;
    return read(machine, u"all"_s, context);
}

Result<RunFolders> FolderReader::readAllOnce(Machine &machine, const Context &context)
{
    return FolderReader().read(machine, u"all"_s, context);
}

Result<RunFolders> FolderReader::readSingleRuns(Machine &machine, const Context &context)
{
    return FolderReader().read(machine, u"runs"_s, context);
}

Result<RunFolders> FolderReader::readOne(Machine &machine, const Run &run, const Context &context)
{
    const auto &trial = run.record.trial;
    return FolderReader().read(
        machine, (trial ? trial->sweep + u"/trials/"_s : QString()) + run.record.id, context);
}

Result<RunFolders> FolderReader::read(Machine &machine, const QString &scope,
                                      const Context &context)
{
    TD_TRY(account, machine.account(context));
    TD_TRY(exit, machine.host().run(Command::script(Script::load("run-list"),
                                                    {account.runRoot, scope, m_since, m_queueSum}),
                                    context));
    FolderListing listing = parseFolderListing(exit.output);
    const QString queueSum = QString::fromUtf8(listing.facts.value(u":queue-sum"_s));
    if (std::exchange(m_queueSum, queueSum) != queueSum)
        m_queue = listing.facts.value(u":queue"_s);
    listing.facts.insert(u":queue"_s, m_queue);
    m_since = QString::fromUtf8(listing.facts.value(u":stamp"_s));
    if (const QDateTime now = parseStartTime(listing.facts.value(u":now"_s)); now.isValid())
        m_folders.clockOffset =
            std::chrono::seconds(now.toSecsSinceEpoch() - QDateTime::currentSecsSinceEpoch());
    for (const QString &time : listing.paths(u":restarted"_s))
        m_folders.restarted = std::max(m_folders.restarted, parseStartTime(time.toLatin1()));

    if (listing.facts.contains(u":folders"_s) || !listing.facts.contains(u":read"_s)) {
        const QStringList paths = listing.paths(u":folders"_s);
        const QSet<QString> there(paths.begin(), paths.end());
        for (const QString &folder : m_files.keys()) {
            if (!there.contains(folder))
                takeFolder(folder, {}, account);
        }
    }
    for (const QString &folder : listing.paths(u":read"_s))
        takeFolder(folder, listing.folders.value(folder), account);
    if (const auto sweeps = queuesOf(listing); std::exchange(m_folders.sweeps, sweeps) != sweeps)
        ++m_folders.revision;
    return m_folders;
}

void FolderReader::takeFolder(const QString &folder, const Files &files, const Account &account)
{
    if (m_files.value(folder) == files)
        return;
    ++m_folders.revision;
    m_folders.byId.remove(folder.section(u'/', -1));
    if (files.isEmpty())
        m_files.remove(folder);
    else
        m_files.insert(folder, files);
    if (const std::optional<Run> run = runInFolder(folder, files, account))
        m_folders.byId.insert(run->record.id, *run);
}

} // namespace td
