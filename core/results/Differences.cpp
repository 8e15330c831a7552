#include "core/results/Differences.h"

#include "core/base/Tr.h"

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
        if (!name.isEmpty() || (key != u"command" && key != u"version"))
            addSettings(traits, name.isEmpty() ? key : name + u'.' + key, item.value());
    }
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
    Traits traits{
        {Tr::tr("Command"), record.command},
        {Tr::tr("Commit"),
         record.git.dirty ? Tr::tr("%1, with uncommitted changes").arg(commit) : commit},
        {Tr::tr("Code"), record.code ? record.code->snapshot.left(12) : QString()},
        {Tr::tr("Data"), versions.join(u", ")},
        {Tr::tr("Image"), record.imageReference},
        // The same name may have stood for different images.
        {Tr::tr("Image contents"), record.imageFingerprint.left(12)},
        {Tr::tr("GPUs"), joinNumbers(run.gpus(), u", ")},
        {Tr::tr("Checkpoint"),
         record.checkpoint ? record.checkpoint->run + u'/' + record.checkpoint->path : QString()},
        {Tr::tr("Owner"), record.owner}};
    if (record.spec.is_object())
        addSettings(traits, {}, record.spec);
    return traits;
}

} // namespace

QList<Difference> differencesOf(const QList<Run> &runs)
{
    QList<Difference> rows;
    for (qsizetype index = 0; index < runs.size(); ++index) {
        for (const auto &[what, value] : traitsOf(runs[index])) {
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

} // namespace td
