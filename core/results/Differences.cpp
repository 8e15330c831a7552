#include "core/results/Differences.h"

#include "core/base/Units.h"
#include "core/metrics/TextReader.h"
#include "core/project/Parameters.h"
#include "core/run/RunCode.h"
#include "core/snapshot/Restore.h"
#include "core/snapshot/SnapshotStore.h"

namespace td {
namespace {

using Traits = QList<std::pair<QString, QString>>;

void addSettings(Traits &traits, const QString &name, const Json &value)
{
    if (!value.is_object()) {
        const bool isUnset = value.is_null() || (value.is_array() && value.empty());
        traits.append({name, value.is_string() || isUnset
                                 ? textOf(value)
                                 : QString::fromStdString(value.dump(
                                       -1, ' ', false, Json::error_handler_t::replace))});
        return;
    }
    for (const auto &item : value.items()) {
        const QString key = QString::fromStdString(item.key());
        // These have rows of their own, or say only how the run got what it had.
        static const QStringList others{u"command"_s, u"version"_s, u"params"_s, u"gpus"_s,
                                        u"sweep"_s};
        if (!name.isEmpty() ? name != u"image" || key != u"use" : !others.contains(key))
            addSettings(traits, name.isEmpty() ? key : name + u'.' + key, item.value());
    }
}

/// Except for Traindock's own, the same name may have stood for different images.
QString imageText(const RunRecord &record)
{
    return record.imageReference.startsWith(u"traindock/") || record.imageFingerprint.isEmpty()
               ? record.imageReference
               : u"%1 (%2)"_s.arg(record.imageReference, record.imageFingerprint.left(12));
}

Traits traitsOf(const Run &run)
{
    const RunRecord &record = run.record;
    const QString commit = record.git.commit.left(12);
    QStringList versions;
    for (const QString &version : record.datasetVersions) {
        if (!version.isEmpty())
            versions.append(version.left(12));
    }
    Traits traits;
    // Options that differ are easier to see by themselves than in two long commands.
    for (const CommandOption &option : optionsOf(record.command))
        traits.append({option.name, option.value});
    const QList<int> gpus = run.gpus();
    traits += Traits{
        {Tr::tr("Command"), record.command},
        {Tr::tr("Commit"),
         record.git.dirty ? Tr::tr("%1, with uncommitted changes").arg(commit) : commit},
        {Tr::tr("Code"), record.code ? record.code->snapshot.left(12) : QString()},
        {Tr::tr("Data"), versions.join(u", ")},
        {Tr::tr("Image"), imageText(record)},
        {Tr::tr("GPUs"), gpus.isEmpty()
                             ? QString()
                             : Tr::tr("%1 (number %2)")
                                   .arg(QString::number(gpus.size()), joinNumbers(gpus, u", "))},
        {Tr::tr("Checkpoint"),
         record.checkpoint ? record.checkpoint->run + u'/' + record.checkpoint->path : QString()},
        {Tr::tr("Owner"), record.owner}};
    if (record.spec.is_object())
        addSettings(traits, {}, record.spec);
    return traits;
}

QList<Difference> differencesAmong(const QList<Traits> &runs)
{
    QList<Difference> rows;
    for (qsizetype index = 0; index < runs.size(); ++index) {
        for (const auto &[what, value] : runs[index]) {
            const auto row = std::ranges::find(rows, what, &Difference::what);
            Difference &difference =
                row != rows.end() ? *row
                                  : rows.emplaceBack(Difference{what, QStringList(runs.size())});
            difference.values[index] = value;
        }
    }
    rows.removeIf([](const Difference &row) {
        return row.values.count(row.values.first()) == row.values.size();
    });
    return rows;
}

Result<Traits> settingsIn(const RunRef &subject, const SnapshotEntry *entry, const Context &context)
{
    const QByteArray suffix = entry ? entry->path.mid(entry->path.lastIndexOf('.')) : QByteArray();
    if (!entry || !entry->isFile() || entry->size > 256 * kKiB ||
        (suffix != ".yaml" && suffix != ".yml" && suffix != ".json"))
        return Traits();
    TD_TRY(account, subject.machine->account(context));
    TD_TRY(text, readObject(subject.machine->host(), snapshotStoreOf(account), *entry, context));
    Traits traits;
    for (const auto &[name, value] : readParameterFile(text))
        traits.append({u"%1: %2"_s.arg(QString::fromUtf8(entry->path), name), value});
    return traits;
}

/// Files with the same contents have the same number.
Result<QList<Difference>> differencesInFile(const QList<RunRef> &runs,
                                            const QList<Snapshot> &snapshots,
                                            const QByteArray &path, const Context &context)
{
    QByteArrayList versions;
    QList<Traits> settingsByVersion;
    QList<Traits> settings;
    Difference whole{QString::fromUtf8(path), {}};
    for (qsizetype index = 0; index < runs.size(); ++index) {
        const SnapshotEntry *entry = findEntry(snapshots[index].entries(), path);
        if (entry && !versions.contains(entry->contents)) {
            versions.append(entry->contents);
            TD_TRY(read, settingsIn(runs[index], entry, context));
            settingsByVersion.append(read);
        }
        const qsizetype version = entry ? versions.indexOf(entry->contents) : -1;
        settings.append(settingsByVersion.value(version));
        whole.values.append(entry ? Tr::tr("Version %1").arg(version + 1) : QString());
    }
    const QList<Difference> rows = differencesAmong(settings);
    return rows.isEmpty() || whole.values.contains(QString()) ? QList{whole} : rows;
}

} // namespace

QList<Difference> differencesOf(const QList<Run> &runs)
{
    QList<Traits> traits;
    for (const Run &run : runs)
        traits.append(traitsOf(run));
    return differencesAmong(traits);
}

Result<QList<Difference>> fileDifferencesOf(const QList<RunRef> &runs, const Context &context)
{
    constexpr qsizetype kMostFiles = 30;
    QList<Snapshot> snapshots;
    QHash<QString, Snapshot> byId;
    for (const auto &[machine, run] : runs) {
        const QString id =
            run.isInCharge() ? run.record.code.value_or(RunCode()).snapshot : QString();
        if (!id.isEmpty() && !byId.contains(id)) {
            TD_TRY(snapshot, readRunSnapshot(*machine, run, context));
            byId.insert(id, snapshot);
        }
        snapshots.append(byId.value(id));
    }
    QMap<std::pair<QByteArray, QByteArray>, qsizetype> holders;
    for (const Snapshot &snapshot : std::as_const(byId)) {
        for (const SnapshotEntry &entry : snapshot.entries()) {
            // Its settings are listed already, as each run had them.
            if (entry.type != FileEntry::Type::Folder && entry.path != "traindock.yaml")
                ++holders[{entry.path, entry.contents}];
        }
    }
    QByteArrayList paths;
    for (const auto &[file, count] : holders.asKeyValueRange()) {
        if (count < byId.size() && (paths.isEmpty() || paths.last() != file.first))
            paths.append(file.first);
    }
    QList<Difference> rows;
    for (const QByteArray &path : paths.mid(0, kMostFiles)) {
        TD_TRY(some, differencesInFile(runs, snapshots, path, context));
        rows += some;
    }
    if (paths.size() > kMostFiles)
        rows.append(
            {Tr::tr("and %1 more").arg(paths.size() - kMostFiles), QStringList(runs.size())});
    return rows;
}

} // namespace td
