#include "core/slurm/ClusterStatus.h"

#include "core/base/KeyedLines.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/base/Units.h"

#include <QRegularExpression>

#include <numeric>

namespace td {
namespace {

QList<QStringList> rowsWithKey(const KeyedLines &said, const char *key)
{
    QList<QStringList> rows;
    for (const QString &line : said.all(key)) {
        QStringList &cells = rows.emplace_back(withoutControls(line).split(u'|'));
        for (QString &cell : cells)
            cell = cell.trimmed();
    }
    return rows;
}

/// Reads a list such as `gpu:a100:4(S:0-1),gpu:2(IDX:0,1),shard:8`.
QMap<QString, int> gpusInGres(QString text)
{
    static const QRegularExpression remark(uR"(\((?!null\))[^)]*\))"_s);
    static const QRegularExpression gpu(uR"(\Agpu:(?:([^:]+):)?(?:no_consume:)?(\d{1,4})\z)"_s);
    QMap<QString, int> gpus;
    for (const QString &item : text.remove(remark).split(u',')) {
        if (const auto match = gpu.match(item); match.hasMatch())
            gpus[match.captured(1).remove(u"(null)"_s)] += match.captured(2).toInt();
    }
    return gpus;
}

int sumOf(const QMap<QString, int> &counts)
{
    return std::accumulate(counts.begin(), counts.end(), 0);
}

QStringList gpuTypesOf(const QList<ClusterNode> &nodes)
{
    QStringList types;
    for (const ClusterNode &node : nodes)
        types += node.gpus.keys();
    types.removeAll(QString());
    types.removeDuplicates();
    return types;
}

void addNodes(ClusterStatus &status, const QList<QStringList> &rows)
{
    QHash<QString, qsizetype> places;
    for (const QStringList &row : rows) {
        if (row.size() < 8 || row[0].isEmpty())
            continue;
        const QString name = QString(row[1]).remove(u'*');
        const ClusterNode node{row[0],
                               row[2],
                               {},
                               gpusInGres(row[3]),
                               sumOf(gpusInGres(row[4])),
                               row[5].toInt(),
                               row[6].toInt() * kMiB};
        if (!places.contains(node.name)) {
            places.insert(node.name, status.nodes.size());
            status.nodes.append(node);
        }
        status.nodes[places[node.name]].partitions.append(name);
        const auto known = std::ranges::find(status.partitions, name, &Partition::name);
        Partition &partition =
            known == status.partitions.end()
                ? status.partitions.emplace_back(Partition{name, row[1].endsWith(u'*'), row[7]})
                : *known;
        partition.nodes.append(node);
    }
    std::ranges::sort(status.partitions, {}, &Partition::name);
}

} // namespace

bool ClusterNode::takesJobs() const
{
    // A star means that it does not answer, and a tilde that it is switched off until it is needed.
    static const QRegularExpression usable(
        uR"(\A(idle|mixed|allocated|completing|planned)[~#+-]?\z)"_s);
    return state.contains(usable);
}

int ClusterNode::gpuCount(const QString &type) const
{
    return type.isEmpty() ? sumOf(gpus) : gpus.value(type);
}

int ClusterNode::freeGpus() const
{
    return takesJobs() ? std::max(gpuCount() - usedGpus, 0) : 0;
}

QString ClusterNode::gpusText() const
{
    QStringList parts;
    for (const auto &[type, count] : gpus.asKeyValueRange())
        parts.append(type.isEmpty() ? QString::number(count) : u"%1 × %2"_s.arg(count).arg(type));
    return parts.join(u", ");
}

int Partition::gpuCount() const
{
    return std::transform_reduce(nodes.begin(), nodes.end(), 0, std::plus(),
                                 [](const ClusterNode &node) { return node.gpuCount(); });
}

int Partition::freeGpus() const
{
    return std::transform_reduce(nodes.begin(), nodes.end(), 0, std::plus(),
                                 std::mem_fn(&ClusterNode::freeGpus));
}

int Partition::mostGpusOnANode(const QString &type) const
{
    int most = 0;
    for (const ClusterNode &node : nodes)
        most = std::max(most, node.gpuCount(type));
    return most;
}

QStringList Partition::gpuTypes() const
{
    return gpuTypesOf(nodes);
}

const Partition *ClusterStatus::findPartition(const QString &name) const
{
    const auto found = std::ranges::find_if(partitions, [&name](const Partition &one) {
        return name.isEmpty() ? one.isDefault : one.name == name.section(u',', 0, 0);
    });
    return found == partitions.end() ? nullptr : &*found;
}

QStringList ClusterStatus::partitionNames() const
{
    QStringList names;
    for (const Partition &partition : partitions)
        names.append(partition.name);
    return names;
}

QStringList ClusterStatus::gpuTypes() const
{
    return gpuTypesOf(nodes);
}

QString ClusterStatus::summary() const
{
    const Partition all{.name = {}, .nodes = nodes};
    return Tr::tr("%1 of %2 GPUs free").arg(all.freeGpus()).arg(all.gpuCount());
}

ClusterStatus parseClusterStatus(const QByteArray &output)
{
    const KeyedLines said(output);
    ClusterStatus status;
    addNodes(status, rowsWithKey(said, "node"));
    for (const QStringList &row : rowsWithKey(said, "job")) {
        if (row.size() >= 7) // The name is last, since it may have bars of its own.
            status.jobs.append(
                {row[0], row[1], row[2], row[3], row[4], row[5], row.mid(6).join(u'|')});
    }
    for (const QStringList &row : rowsWithKey(said, "account")) {
        status.accounts.append(row.first());
        status.qos += row.value(1).split(u',', Qt::SkipEmptyParts);
    }
    status.accounts.removeDuplicates();
    status.qos.removeDuplicates();
    for (const QStringList &row : rowsWithKey(said, "qos")) {
        status.qosTimes.insert(row.first(), row.value(1));
        QStringList limits;
        for (int column = 1;
             const char *name : {"MaxWall", "MaxTRES", "MaxTRESPU", "MaxSubmitPU"}) {
            if (const QString limit = row.value(column++); !limit.isEmpty())
                limits.append(QLatin1StringView(name) + u' ' + limit);
        }
        if (!limits.isEmpty())
            status.qosLimits.insert(row.first(), limits.join(u", "));
    }
    return status;
}

std::optional<qint64> parseSlurmSeconds(const QString &text)
{
    static const QRegularExpression form(
        uR"(\A(?:(\d{1,6})-)?(?:(\d{1,6}):)?(\d{1,6}):(\d\d)\z)"_s);
    const QRegularExpressionMatch match = form.match(text);
    const auto part = [&match](int index) { return match.captured(index).toLongLong(); };
    if (!match.hasMatch())
        return {};
    return ((part(1) * 24 + part(2)) * 60 + part(3)) * 60 + part(4);
}

} // namespace td
