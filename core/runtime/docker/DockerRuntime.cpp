#include "core/runtime/docker/DockerRuntime.h"

#include "core/base/Memo.h"
#include "core/base/TarReader.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/runtime/docker/Passthrough.h"
#include "core/runtime/docker/Render.h"

#include "core/runtime/docker/Failures.h"
#include <QScopeGuard>

namespace td {
namespace {

/// With userns-remap, Docker shifts the owners of what it copies in, so only the mode can help.
QList<TarItem> folderItems(const QList<PreparedFolder> &folders, const Engine &engine)
{
    QList<TarItem> items;
    for (const PreparedFolder &folder : folders)
        items.append({folder.path.mid(1),
                      {},
                      engine.remapsUsers && folder.uid != 0 ? 0777 : folder.mode,
                      folder.uid,
                      folder.gid});
    return items;
}

Result<Exit> runOwnProgram(const Docker &docker, const QString &program, const QString &code,
                           const Command &options, const Context &context)
{
    return docker.runScript(Script::load("docker/run-own-program"),
                            QStringList{randomHex(12), program, code} +
                                engineOptions(docker.engine()).arguments() + options.arguments(),
                            context.uncancellable());
}

} // namespace

Result<QString> DockerRuntime::createContainer(const Workload &workload,
                                               const TaskCallback &onVisible,
                                               const Context &context) const
{
    const bool isReadOnly = makesRootReadOnly(workload.extra);
    if (isReadOnly)
        TD_CHECK(prepareReadOnly(workload, context));
    TD_TRY(container,
           m_docker.create(dockerArguments(workload, engine()), workload.secrets, context));
    if (onVisible)
        onVisible(container);
    const Result<> copied = isReadOnly ? Result<>() : copyFilesIn(container, workload, context);
    if (copied)
        return container;
    std::ignore = m_docker.removeIdle(container, context.uncancellable());
    return copied.error();
}

Result<QByteArray> DockerRuntime::passwdWith(const Workload &workload, const QString &container,
                                             const Context &context) const
{
    const GuestAccount guest = workload.guest.value_or(GuestAccount());
    const Memo memo("passwd.1", QStringList{guest.imageFingerprint} + workload.extra);
    std::optional<QByteArray> own = memo.read();
    if (!own) {
        TD_TRY(archive, m_docker.copyOut(container, u"/etc/passwd"_s, context));
        own = firstFileOfTar(archive);
        if (!guest.imageFingerprint.isEmpty())
            memo.write(*own);
    }
    QByteArrayList lines = own->split('\n');
    lines.removeAll(QByteArray());
    const bool isKnown = std::ranges::any_of(lines, [&](const QByteArray &line) {
        return line.split(':').value(2) == QByteArray::number(guest.uid);
    });
    if (!isKnown) {
        lines.append(u"%1:x:%2:%3::%4:/bin/sh"_s
                         .arg(QString(guest.name).remove(u':'), QString::number(guest.uid),
                              QString::number(guest.gid), guest.home)
                         .toUtf8());
    }
    return lines.join('\n') + '\n';
}

Result<> DockerRuntime::copyFilesIn(const QString &container, const Workload &workload,
                                    const Context &context) const
{
    QList<TarItem> items = folderItems(workload.folders, engine());
    if (const auto &guest = workload.guest) {
        TD_CHECK(giveClosedFiles(container, workload, context));
        TD_TRY(passwd, passwdWith(workload, container, context));
        items.append({u"etc/passwd"_s, passwd, 0644});
        items += folderItems({{guest->home, 0755, guest->uid, guest->gid}}, engine());
        // Docker refuses the archive if the writable folder is a link. The rest is then sent alone.
        const auto writable =
            folderItems({{guest->writableFolder, 0755, guest->uid, guest->gid}}, engine());
        if (guest->writableFolder.size() > 1 &&
            m_docker.copyIn(container, makeTar(items + writable), context))
            return {};
    }
    return items.isEmpty() ? Result<>() : m_docker.copyIn(container, makeTar(items), context);
}

// An image may lack tar. The run then says which file it cannot read.
Result<> DockerRuntime::giveClosedFiles(const QString &container, const Workload &workload,
                                        const Context &context) const
{
    if (!workload.guest || workload.guest->closedFiles.isEmpty())
        return {};
    TD_TRY(process, m_docker.startScript(Script::load("docker/give-files"),
                                         {container, workload.image, workload.user},
                                         StreamMode::Piped, context));
    for (const QString &path : workload.guest->closedFiles)
        process->send(path.mid(1).toUtf8() + '\n');
    process->closeInput();
    TD_CHECK(process->finish(context.stop));
    return {};
}

// A writable twin that never runs gives the image's /etc/passwd, and a way into the volumes.
Result<> DockerRuntime::prepareReadOnly(const Workload &workload, const Context &context) const
{
    Workload twin{workload.image, {"true"}};
    twin.mounts = workload.mounts;
    twin.folders = workload.folders;
    TD_TRY(container, createContainer(twin, {}, context));
    const auto cleanUp =
        qScopeGuard([&] { std::ignore = m_docker.remove(container, context.uncancellable()); });
    if (!workload.guest)
        return {};
    TD_TRY(passwd, passwdWith(workload, container, context));
    const Command write =
        Command::script(R"(umask 022; cat >"$1/passwd")", {workload.guest->scratchFolder});
    TD_TRY(exit, m_host->feed(write, passwd, context));
    if (exit.ok())
        return {};
    return commandFailed(write, exit,
                         Tr::tr("Cannot write to %1.").arg(workload.guest->scratchFolder),
                         Tr::tr("Check the free space and your quota there."));
}

Command DockerRuntime::render(const Workload &workload) const
{
    return m_docker.typed(
        Docker::createCommand(dockerArguments(workload, engine()), !workload.secrets.isEmpty()));
}

Result<std::optional<Image>> DockerRuntime::findImage(const QString &reference,
                                                      const Context &context) const
{
    return m_docker.findImage(reference, context);
}

Result<bool> DockerRuntime::hasVolume(const QString &name, const Context &context) const
{
    TD_TRY(volumes,
           m_docker.call({"docker", "volume", "ls", "--quiet"},
                         Tr::tr("Docker on %1 cannot list its volumes.").arg(m_host->name()),
                         context));
    return volumes.split('\n').contains(name.toUtf8());
}

Result<QStringList> DockerRuntime::findUnmountable(const QStringList &folders,
                                                   const Context &context) const
{
    QStringList arguments{randomHex(12)};
    for (const QString &folder : folders)
        arguments.append(mountOption({folder, u"/tried"_s, true}));
    TD_TRY(exit, m_docker.runScript(Script::load("docker/try-mounts"), arguments,
                                    context.uncancellable()));
    QStringList refused;
    for (const QString &line : QString::fromUtf8(exit.output).split(u'\n', Qt::SkipEmptyParts))
        refused.append(folders.value(line.toInt()));
    return refused;
}

Result<GpuPassthrough> DockerRuntime::findGpuPassthrough(const Context &context) const
{
    return findDockerGpuPassthrough(*m_host, m_docker, context);
}

Result<std::optional<Exit>> DockerRuntime::probe(const Workload &workload, Milliseconds limit,
                                                 const Context &context) const
{
    Workload labelled = workload;
    labelled.labels.insert(u"traindock.probe"_s, randomHex(12));
    TD_TRY(id, createContainer(labelled, {}, context.quiet().uncancellable()));
    const auto cleanUp =
        qScopeGuard([&] { std::ignore = m_docker.remove(id, context.quiet().uncancellable()); });

    // Attached, it needs no log driver.
    OutputTail tail(kMiB);
    const Command start{"docker", "start", "--attach", "--", id};
    const Context limited = context.reportingTo(tail).withDeadline(limit);
    const Result<Exit> exit = m_docker.stream(start, limited);
    if (!exit && limited.hasTimedOut())
        return std::nullopt;
    TD_CHECK(exit);
    if (!exit->ok()) {
        TD_TRY(found, m_docker.inspect({id}, context));
        if (found.value(0).state != TaskState::Exited || !found[0].startError.isEmpty())
            return m_docker.failed(
                start, *exit,
                Tr::tr("Docker on %1 cannot start the container.").arg(m_host->name()));
    }
    return Exit{exit->code, tail.kept()};
}

Result<QByteArrayList> DockerRuntime::listInImage(const QString &image, const QString &folder,
                                                  const Context &context) const
{
    TD_TRY(exit, m_docker.runScript(Script::load("docker/image-folder"), {image, folder}, context));
    if (!saysNoSuchPath(exit) && (!exit.ok() || exit.errors.contains("traindock-failed"))) {
        return m_docker.failed(
            {"docker", "cp"}, exit,
            Tr::tr("Docker on %1 cannot read %2 in the image.").arg(m_host->name(), folder));
    }
    QByteArrayList paths;
    for (const QByteArray &line : exit.output.split('\n')) {
        const QByteArray path = line.mid(line.startsWith("./") ? 2 : 0); // Podman writes none.
        if (!path.isEmpty() && path != "/")
            paths.append(path.chopped(path.endsWith('/') ? 1 : 0));
    }
    return paths;
}

Result<> DockerRuntime::copyFromImage(const ImageFiles &files, const QString &destination,
                                      const QString &scratch, const Context &context) const
{
    TD_TRY(process, m_docker.startScript(Script::load("docker/image-folder"),
                                         {files.image, files.folder, destination, scratch},
                                         StreamMode::Piped, context));
    for (const QByteArray &path : files.paths)
        process->send("./" + path + '\0');
    process->closeInput();
    TD_TRY(exit, process->finish(context.stop));
    if (exit.ok())
        return {};
    return m_docker.failed(
        {"docker", "cp"}, exit,
        Tr::tr("Docker on %1 cannot read %2 in the image.").arg(m_host->name(), files.folder));
}

Result<std::unique_ptr<Process>> DockerRuntime::startAttached(const Workload &workload,
                                                              const Context &context) const
{
    // Docker passes the signal that ends its client on to the container.
    const Command run = Command{"docker", "run", "--rm", "--init", "--log-driver", "none"}.addAll(
        dockerArguments(workload, engine()).arguments());
    return m_docker.startScript(R"(run "$@")", run.arguments(), StreamMode::Plain, context);
}

// The run's own image may be gone by now, so this does without it.
Result<> DockerRuntime::takeOwnership(const QString &folder, const QString &owner,
                                      const Context &context) const
{
    const Command options{"--env", u"owner="_s + owner, "--mount",
                          mountOption({folder, u"/files"_s})};
    TD_TRY(exit, runOwnProgram(m_docker, u"chown"_s, uR"("$program" -hR "$owner" /files)"_s,
                               options, context));
    if (exit.ok())
        return {};
    return commandFailed({"chown", "-hR", owner, folder}, exit,
                         Tr::tr("Some files in %1 on %2 are root's, and cannot be given to you.")
                             .arg(folder, m_host->name()),
                         Tr::tr("Run the command in the details there, with sudo."));
}

Result<Exit> listGpusInContainer(const Docker &docker, const GpuAccess &gpus,
                                 const Context &context)
{
    // NVIDIA's toolkit brings nvidia-smi into the container.
    return runOwnProgram(docker, u"/bin/sh"_s, u"nvidia-smi -L"_s, gpuOptions(gpus), context);
}

} // namespace td
