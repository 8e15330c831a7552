#include "core/runtime/docker/Inventory.h"
#include "core/base/Units.h"

#include "core/runtime/docker/Podman.h"
#include <QRegularExpression>
#include <cmath>

namespace td {
namespace {

const char *nounOf(ObjectKind kind)
{
    return kind == ObjectKind::Image ? "image" : "container";
}

Result<QList<Json>> rowsOf(const Docker &docker, Command command, const char *format,
                           const Context &context)
{
    // Given nothing but {{json .}}, Podman would print one array, with other fields.
    const QString rowFormat =
        QLatin1StringView(format) + (docker.isPodman() ? uR"({{""}})"_s : QString());
    TD_TRY(output,
           docker.call(command.add({"--format", rowFormat}),
                       Tr::tr("Docker on %1 cannot list what it holds.").arg(docker.hostName()),
                       context));
    QList<Json> rows;
    for (const QByteArray &line : output.split('\n')) {
        if (Json row = parseJson(line); row.is_object())
            rows.append(std::move(row));
    }
    return rows;
}

Result<QList<Json>> imageRows(const Docker &docker, const Command &command, const Context &context)
{
    TD_TRY(rows, rowsOf(docker, command, "{{json .}}", context));
    if (docker.isPodman())
        std::ranges::transform(rows, rows.begin(), podman::imageRow);
    return rows;
}

/// Since Podman 4.4, the numbers have names of their own, and the plain names are texts.
ImageSizes podmanSizes(const Json &row)
{
    const bool isRaw = member(row, "RawSize").is_number();
    return {numberOf(member(row, isRaw ? "RawSize" : "Size")),
            numberOf(member(row, isRaw ? "RawReclaimable" : "Reclaimable"))};
}

/// Empty if Docker cannot say, as when another such count is under way.
DiskUse diskUse(const Docker &docker, const char *type, const Context &context)
{
    const auto rows = rowsOf(docker, {"docker", "system", "df"}, "{{json .}}", context);
    for (const Json &row : rows.value_or(QList<Json>())) {
        if (member(row, "Type") != type)
            continue;
        if (docker.isPodman()) {
            const ImageSizes sizes = podmanSizes(row);
            return {formatBytes(sizes.total), formatBytes(sizes.unused)};
        }
        return {textOf(member(row, "Size")), textOf(member(row, "Reclaimable"))};
    }
    return {};
}

/// Docker writes sizes such as 1.2GB, with powers of 1000.
qint64 bytesOf(const QString &size)
{
    static const QRegularExpression form(uR"(\A([\d.e+]+)([kMGTP]?)B)"_s);
    const QRegularExpressionMatch match = form.match(size);
    const qsizetype power =
        match.capturedLength(2) == 0 ? 0 : u"kMGTP"_s.indexOf(match.captured(2)) + 1;
    return qint64(match.captured(1).toDouble() * std::pow(1000, power));
}

} // namespace

Result<ImageSizes> measureImages(const Docker &docker, const Context &context)
{
    if (docker.isPodman()) { // It does not tell what images share.
        TD_TRY(kinds, rowsOf(docker, {"docker", "system", "df"}, "{{json .}}", context));
        return podmanSizes(kinds.value(0));
    }
    TD_TRY(rows, rowsOf(docker, {"docker", "system", "df", "-v"}, "{{json .}}", context));
    TD_TRY(containers, docker.containers({}, context));
    QSet<QString> used;
    for (const Task &container : containers)
        used.insert(container.imageId);
    const Json report = rows.value(0);
    ImageSizes sizes{bytesOf(diskUse(docker, "Images", context).size)};
    for (const Json &image : member(report, "Images")) {
        sizes.own.insert(textOf(member(image, "ID")), bytesOf(textOf(member(image, "UniqueSize"))));
    }
    // Docker's own figure for what can be reclaimed is far off in several releases.
    bool isAnyUsed = false;
    for (const auto &[id, size] : sizes.own.asKeyValueRange()) {
        isAnyUsed = isAnyUsed || used.contains(id);
        sizes.unused += used.contains(id) ? 0 : size;
    }
    sizes.unused = isAnyUsed ? std::min(sizes.unused, sizes.total) : sizes.total;
    return sizes;
}

Result<Inventory<ImageSummary>> listImages(const Docker &docker, const Context &context)
{
    TD_TRY(rows, imageRows(docker, {"docker", "images"}, context));
    QList<ImageSummary> images;
    for (const Json &row : rows) {
        const QString id = textOf(member(row, "ID"));
        const QString tag = textOf(member(row, "Tag"));
        images.append({tag == u"<none>" ? id : textOf(member(row, "Repository")) + u':' + tag, id,
                       textOf(member(row, "Size")), textOf(member(row, "CreatedSince"))});
    }
    const Result<ImageSizes> sizes = measureImages(docker, context);
    return Inventory<ImageSummary>{
        images, sizes && sizes->total > 0
                    ? DiskUse{formatBytes(sizes->total), formatBytes(sizes->unused)}
                    : DiskUse()};
}

Result<QHash<QString, QString>> imageIdsByName(const Docker &docker, const Context &context)
{
    TD_TRY(rows, imageRows(docker, {"docker", "images", "--no-trunc"}, context));
    QHash<QString, QString> ids;
    for (const Json &row : rows) {
        ids.insert(textOf(member(row, "Repository")) + u':' + textOf(member(row, "Tag")),
                   textOf(member(row, "ID")));
    }
    return ids;
}

Result<Inventory<ContainerSummary>> listContainers(const Docker &docker, const Context &context)
{
    const char *format =
        R"({"id":{{json .ID}},"name":{{json .Names}},"image":{{json .Image}},)"
        R"("status":{{json .Status}},"size":{{json .Size}},"owner":{{json (.Label "traindock.owner")}}})";
    TD_TRY(rows, rowsOf(docker, {"docker", "ps", "--all", "--size"},
                        docker.isPodman() ? "{{json .}}" : format, context));
    if (docker.isPodman())
        std::ranges::transform(rows, rows.begin(), podman::containerRow);
    QList<ContainerSummary> containers;
    for (const Json &row : rows) {
        const QString status = textOf(member(row, "status"));
        containers.append(
            {textOf(member(row, "id")), textOf(member(row, "name")), textOf(member(row, "image")),
             status, textOf(member(row, "size")).section(u' ', 0, 0), textOf(member(row, "owner")),
             status.startsWith(u"Up") || status.startsWith(u"Restarting")});
    }
    return Inventory<ContainerSummary>{containers, diskUse(docker, "Containers", context)};
}

Result<QString> inspectText(const Docker &docker, ObjectKind kind, const QString &name,
                            const Context &context)
{
    static const QRegularExpression secret(
        uR"(^(\s*"\w*(?:TOKEN|SECRET|PASS|KEY|CREDENTIAL|AUTH)\w*=).*(",?)$)"_s,
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    TD_TRY(output,
           docker.call({"docker", nounOf(kind), "inspect", "--", name},
                       Tr::tr("Docker on %1 cannot inspect %2.").arg(docker.hostName(), name),
                       context));
    return QString::fromUtf8(output).replace(secret, u"\\1…\\2"_s);
}

Result<> removeGently(const Docker &docker, ObjectKind kind, const QString &name,
                      const Context &context)
{
    return docker.change({"docker", nounOf(kind), "rm", "--", name},
                         Tr::tr("Docker on %1 did not remove %2.").arg(docker.hostName(), name),
                         context);
}

} // namespace td
