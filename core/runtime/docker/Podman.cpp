#include "core/runtime/docker/Podman.h"

#include "core/base/Tr.h"
#include "core/base/Units.h"

#include <QDateTime>
#include <QLocale>
#include <QRegularExpression>

namespace td::podman {

bool isItsInfo(const Json &info)
{
    return member(info, "host").is_object() && member(info, "store").is_object();
}

Engine engineOf(const Json &info)
{
    const Json &host = member(info, "host");
    const Json &store = member(info, "store");
    const bool isRootless = isTrue(member(member(host, "security"), "rootless"));
    return {.version = textOf(member(member(info, "version"), "Version")),
            .architecture = textOf(member(host, "arch")),
            .rootless = isRootless,
            .root = textOf(member(store, "graphRoot")),
            .cpus = int(numberOf(member(host, "cpus"))),
            .cdiFolders = {u"/etc/cdi"_s, u"/var/run/cdi"_s},
            .storageDriver = textOf(member(store, "graphDriverName")),
            .usesSelinux = isTrue(member(member(host, "security"), "selinuxEnabled")),
            .kind = RuntimeKind::Podman,
            .limitsMemory =
                !isRootless || textsOf(member(host, "cgroupControllers")).contains(u"memory")};
}

QString shortName(QString name)
{
    static const QRegularExpression registry(uR"(\A(localhost|docker\.io(/library)?)/)"_s);
    return name.remove(registry);
}

QStringList gpusAmong(const QStringList &createCommand)
{
    static const QRegularExpression device(uR"(\A(?:--device=)?nvidia\.com/gpu=(.+))"_s);
    QStringList devices;
    for (const QString &word : createCommand) {
        if (const auto match = device.match(word); match.hasMatch())
            devices.append(match.captured(1));
    }
    return devices;
}

Json imageRow(const Json &row)
{
    const QDateTime created = QDateTime::fromSecsSinceEpoch(numberOf(member(row, "Created")));
    return {{"ID", u"sha256:"_s + textOf(member(row, "Id")).section(u':', -1)},
            {"Repository", shortName(textOf(member(row, "repository")))},
            {"Tag", textOf(member(row, "tag"))},
            {"Size", formatBytes(numberOf(member(row, "Size")))},
            {"CreatedSince", QLocale().toString(created.date(), QLocale::ShortFormat)}};
}

Json containerRow(const Json &row)
{
    const bool isUp = textOf(member(row, "State")) == u"running";
    const QString status = textOf(member(row, "Status"));
    return {{"id", textOf(member(row, "Id")).left(12)},
            {"name", textsOf(member(row, "Names")).value(0)},
            {"image", shortName(textOf(member(row, "Image")))},
            {"status", !status.isEmpty() ? status
                       : isUp            ? u"Up"_s
                                         : textOf(member(row, "State"))},
            {"size", formatBytes(numberOf(member(member(row, "Size"), "rwSize"))).remove(u' ')},
            {"owner", textOf(member(member(row, "Labels"), "traindock.owner"))}};
}

Error reworded(Error error)
{
    static const QRegularExpression name(uR"(Docker(?!file))"_s);
    static const QRegularExpression command(uR"(“docker )"_s);
    for (QString *text : {&error.message, &error.remedy})
        text->replace(name, u"Podman"_s).replace(command, u"“podman "_s);
    return error;
}

} // namespace td::podman
