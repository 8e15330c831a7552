#include "core/runtime/docker/Render.h"

#include "core/base/Units.h"

#include <QRegularExpression>

namespace td {
namespace {

QString csvField(QString text)
{
    const bool plain = !text.contains(u',') && !text.contains(u'"') && !text.contains(u'\n');
    return plain ? text : u'"' + text.replace(u'"', u"\"\""_s) + u'"';
}

Command limitOptions(const Limits &limits)
{
    Command options;
    if (limits.ipc == Ipc::Host)
        options.add({"--ipc", "host"});
    else if (limits.shm)
        options.add({"--shm-size", sizeSpelling(*limits.shm)});
    if (limits.locksAnyMemory)
        options.add({"--ulimit", "memlock=-1"});
    if (limits.stack)
        options.add({"--ulimit", u"stack=%1"_s.arg(*limits.stack)});
    if (limits.memory)
        options.add({"--memory", sizeSpelling(*limits.memory)});
    if (limits.cpus)
        options.add({"--cpus", QString::number(*limits.cpus)});
    return options;
}

Command networkOptions(const Workload &workload)
{
    // With no network, the container's usual name does not resolve, and torchrun waits for it.
    if (workload.network == Network::None && workload.grace)
        return {"--network", "none", "--hostname", "localhost"};
    if (workload.network != Network::Private)
        return {"--network", kNetworkNames.name(workload.network)};
    Command options;
    for (const auto &[inside, onHost] : workload.ports)
        options.add({"--publish",
                     u"127.0.0.1:%1:%2"_s.arg(onHost == 0 ? QString() : QString::number(onHost))
                         .arg(inside)});
    return options;
}

Command mountOptions(const Workload &workload)
{
    Command options;
    for (const Bind &bind : workload.mounts)
        options.add({"--mount", mountOption(bind)});
    // Nothing can be copied into a read-only container, so its account's files are mounted.
    if (const auto &guest = workload.guest; guest && makesRootReadOnly(workload.extra)) {
        options.add({"--mount",
                     mountOption({guest->scratchFolder + u"/passwd"_s, u"/etc/passwd"_s, true}),
                     "--tmpfs",
                     u"%1:exec,uid=%2,gid=%3"_s.arg(guest->home).arg(guest->uid).arg(guest->gid)});
    }
    return options;
}

} // namespace

Command engineOptions(const Engine &engine)
{
    Command options;
    if (engine.remapsUsers)
        options.add({"--userns", "host"});
    // The other way, a new label on each mounted folder, would change datasets that others share.
    if (engine.usesSelinux)
        options.add({"--security-opt", "label=disable"});
    return options;
}

Command dockerArguments(const Workload &workload, const Engine &engine)
{
    Command arguments = workload.mounts.isEmpty() ? Command() : engineOptions(engine);
    if (!workload.name.isEmpty())
        arguments.add({"--name", workload.name});
    for (const auto &[key, value] : workload.labels.asKeyValueRange())
        arguments.add({"--label", key + u'=' + value});
    if (workload.isRemovedAtEnd)
        arguments.add({"--rm"});
    // Docker's init passes signals on and reaps orphans, which only a task that lasts has need of.
    if (workload.grace)
        arguments.add({"--init", "--stop-signal", "TERM", "--stop-timeout",
                       QString::number(*workload.grace)});
    if (!workload.user.isEmpty())
        arguments.add({"--user", workload.user});
    for (const uint group : workload.guest.value_or(GuestAccount()).groups)
        arguments.add({"--group-add", QString::number(group)});
    for (const QString &device : workload.devices)
        arguments.add({"--device", device});
    for (const Command &options :
         {gpuOptions(workload.gpus), limitOptions(workload.limits), networkOptions(workload)})
        arguments.addAll(options.arguments());
    for (const auto &[name, value] : workload.env)
        arguments.add({"--env", name + u'=' + value});
    arguments.addAll(mountOptions(workload).arguments());
    if (!workload.workDir.isEmpty())
        arguments.add({"--workdir", workload.workDir});
    const QStringList &words = workload.command.arguments();
    return arguments.addAll(workload.extra)
        .add({"--entrypoint", words.value(0), workload.image})
        .addAll(words.mid(1));
}

Command gpuOptions(const GpuAccess &gpus)
{
    const GpuPassthrough passthrough = gpus.passthrough;
    QStringList devices;
    for (const int index : gpus.indexes)
        devices.append(gpus.instances.value(index, QString::number(index)));
    const QString list = devices.join(u',');
    if (devices.isEmpty() || passthrough == GpuPassthrough::Cdi) {
        // CUDA images ask for all cards, and get them where nvidia is the default runtime.
        Command options{"--env", "NVIDIA_VISIBLE_DEVICES=void"};
        for (const QString &device : std::as_const(devices))
            options.add({"--device", u"nvidia.com/gpu="_s + device});
        return options;
    }
    if (passthrough == GpuPassthrough::Runtime) {
        // Unless an image asks for more, nvidia-docker2 gives it nvidia-smi but no CUDA.
        return {"--runtime", "nvidia",
                "--env",     u"NVIDIA_VISIBLE_DEVICES="_s + list,
                "--env",     "NVIDIA_DRIVER_CAPABILITIES=all"};
    }
    // Docker reads this as CSV, so the quotes belong to the argument.
    return {"--gpus", u"\"device=%1\""_s.arg(list)};
}

QString mountOption(const Bind &bind)
{
    if (bind.kind == Bind::Kind::Overlay) {
        // The volume has no name, so it goes with its container. Some kernels would by default keep
        // only a changed file's metadata in the upper folder.
        const QStringList topFirst(bind.layers.rbegin(), bind.layers.rend());
        return u"type=volume,%1,volume-nocopy,volume-opt=type=overlay,volume-opt=device=overlay,%2"_s
            .arg(
                csvField(u"target="_s + bind.target),
                csvField(
                    u"volume-opt=o=lowerdir=%1,upperdir=%2,workdir=%3,index=off,metacopy=off"_s.arg(
                        topFirst.join(u':'), bind.source, bind.scratch)));
    }
    return u"type=%1,%2,%3%4"_s.arg(bind.kind == Bind::Kind::Volume ? u"volume"_s : u"bind"_s,
                                    csvField(u"source="_s + bind.source),
                                    csvField(u"target="_s + bind.target),
                                    bind.isReadOnly ? u",readonly"_s : QString());
}

bool makesRootReadOnly(const QStringList &extra)
{
    static const QRegularExpression readOnly(uR"(\A--read-only(=(1|t|T|true|True|TRUE))?\z)"_s);
    return !extra.filter(readOnly).isEmpty();
}

bool changesPaths(const QStringList &extra)
{
    static const QRegularExpression mounting(uR"(\A(-v|--volume|--mount|-w|--workdir))"_s);
    return !extra.filter(mounting).isEmpty();
}

QList<ExtraPort> portsPublishedBy(const QStringList &extra)
{
    static const QRegularExpression published(
        uR"((?:\A| )(?:-p|--publish)[ =]?(\S+:)?(\d+):\d+(?:/tcp)?(?= |\z))"_s);
    QList<ExtraPort> ports;
    for (const auto &match : published.globalMatch(extra.join(u' ')))
        ports.append({match.captured(2).toInt(), !match.captured(1).isEmpty()});
    return ports;
}

} // namespace td
