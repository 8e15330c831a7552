#include "core/runtime/docker/Docker.h"

#include "core/base/Memo.h"
#include "core/base/Text.h"
#include "core/host/Persist.h"
#include "core/runtime/docker/Failures.h"
#include "core/runtime/docker/LogCursor.h"
#include "core/runtime/docker/Podman.h"

#include <QRegularExpression>

namespace td {
namespace {

bool saysMissing(const Exit &exit)
{
    static const QRegularExpression missing(u"no such (image|container|object)|image not known"_s,
                                            QRegularExpression::CaseInsensitiveOption);
    return QString::fromUtf8(exit.errors).contains(missing);
}

QString cannotList(const QString &host)
{
    return Tr::tr("Docker on %1 cannot list its containers.").arg(host);
}

QStringList linesOf(const QByteArray &output)
{
    return QString::fromUtf8(output).split(u'\n', Qt::SkipEmptyParts);
}

} // namespace

Result<Docker> Docker::connect(const std::shared_ptr<Runner> &host, Secrets &secrets,
                               const QString &secretKey, const Context &context)
{
    const Script describe = Script::load("docker/describe");
    TD_TRY(found, DockerAccess::find(host, describe, secrets, secretKey, context));
    const QByteArrayList lines = found.output.split('\n');
    const Json info = parseJson(lines[0]);
    if (!info.is_object())
        return dockerUnavailable(*host, {"docker", "info"}, {1, found.output});

    if (podman::isItsInfo(info))
        return connectPodman(host, context);
    Docker docker(found.access);
    docker.m_engine = engineFromInfo(info);
    // dockerd takes the system's containerd if that runs, and otherwise starts its own.
    static const QRegularExpression setting(uR"(^root *= *["'](/[^"']*))"_s);
    if (Engine &engine = docker.m_engine;
        engine.store == ImageStore::Containerd && !engine.rootless)
        engine.containerdRoot = setting.match(QString::fromUtf8(lines.value(1))).captured(1);
    return docker;
}

Result<Docker> Docker::connectPodman(const std::shared_ptr<Runner> &host, const Context &context)
{
    Docker docker(std::make_shared<DockerAccess>(host, AccessKind::Podman));
    const Command command{"docker", "info", "--format", "{{json .}}"};
    TD_TRY(exit, docker.m_access->run(command, context));
    const Json info = parseJson(exit.output);
    if (exit.ok() && podman::isItsInfo(info)) {
        docker.m_engine = podman::engineOf(info);
        return docker;
    }
    const bool isMissing = exit.code == 127;
    Error error = commandFailed(
        docker.typed(command), exit,
        (isMissing ? Tr::tr("Podman is not installed on %1.")
                   : Tr::tr("Podman does not work on %1."))
            .arg(host->name()),
        isMissing ? Tr::tr("Edit the server, and choose another way for its runs.")
                  : Tr::tr("Its own words are in the details. Without root it needs a range in "
                           "/etc/subuid and /etc/subgid, and a folder that is not on NFS."));
    error.code = ErrorCode::DockerUnavailable;
    return error;
}

Result<std::unique_ptr<Process>> Docker::startScript(const Script &script,
                                                     const QStringList &parameters, StreamMode mode,
                                                     const Context &context) const
{
    return m_access->startScript(script, parameters, mode, context);
}

Result<Exit> Docker::runScript(const Script &script, const QStringList &parameters,
                               const Context &context) const
{
    return finishProcess(startScript(script, parameters, StreamMode::Plain, context), context);
}

Result<Exit> Docker::stream(const Command &command, const Context &context) const
{
    return m_access->stream(command, context);
}

Error Docker::eventsEnded(const Exit &exit) const
{
    if (!isPodman())
        return dockerUnavailable(*m_access, {"docker", "events"}, exit);
    Error error = failed({"docker", "events"}, exit, cannotList(hostName()));
    error.code = ErrorCode::DockerUnavailable;
    return error;
}

Error Docker::failed(const Command &command, const Exit &exit, const QString &message,
                     const QString &remedy) const
{
    if (isPodman())
        return podman::reworded(dockerFailed(*m_access, typed(command), exit, message, remedy));
    return dockerFailed(*m_access, command, exit, message, remedy);
}

const Command &Docker::shown(const Command &command, const Context &context) const
{
    context.report->command(hostName(),
                            access() == AccessKind::Rootless ? command : typed(command));
    return command;
}

Result<QByteArray> Docker::call(const Command &command, const QString &failure,
                                const Context &context) const
{
    TD_TRY(exit, m_access->run(command, context));
    if (!exit.ok())
        return failed(command, exit, failure);
    return exit.output;
}

Result<> Docker::change(const Command &command, const QString &failure,
                        const Context &context) const
{
    TD_CHECK(call(shown(command, context), failure, context));
    return {};
}

Result<std::optional<Image>> Docker::findImage(const QString &reference,
                                               const Context &context) const
{
    const Command command{"docker", "image", "inspect", "--", reference};
    TD_TRY(exit, m_access->run(command, context));
    const Json found = parseJson(exit.output);
    if (exit.ok() && found.is_array() && !found.empty())
        return imageOf(found[0], context);
    if (saysMissing(exit))
        return std::nullopt;
    return failed(command, exit,
                  Tr::tr("Docker on %1 cannot look up the image %2.").arg(hostName(), reference));
}

// What Podman prints lacks some of an image's settings, such as its SHELL. Its store has them all.
Image Docker::imageOf(const Json &inspected, const Context &context) const
{
    Image image = imageFromJson(inspected);
    if (!isPodman())
        return image;
    std::ranges::transform(image.tags, image.tags.begin(), podman::shortName);
    image.digests.removeIf([](const QString &name) { return name.startsWith(u"localhost/"); });
    const Memo memo("podman-images.1", {image.id});
    if (const auto known = memo.read(); known && known->size() == image.fingerprint.size()) {
        image.fingerprint = QString::fromLatin1(*known);
        return image;
    }
    const QString path =
        u"%1/%2-images/%3/=%4"_s.arg(m_engine.root, m_engine.storageDriver, digestHex(image.id),
                                     QString::fromLatin1(image.id.toLatin1().toBase64()));
    const Exit config = m_access->run({"cat", "--", path}, context).value_or(Exit{1});
    if (config.ok() && sha256Hex(config.output) == digestHex(image.id)) {
        image.fingerprint = imageFromConfig(parseJson(config.output)).fingerprint;
        memo.write(image.fingerprint.toLatin1());
    }
    return image;
}

Result<Image> Docker::image(const QString &reference, const Context &context) const
{
    TD_TRY(found, findImage(reference, context));
    if (found)
        return *found;
    return Error{ErrorCode::NotFound,
                 Tr::tr("There is no image %1 on %2.").arg(reference, hostName()),
                 Tr::tr("Check the name and tag against “docker images”, or build or pull it.")};
}

Result<> Docker::build(const BuildRequest &request, const Context &context) const
{
    Command command{"docker", "build", "--force-rm", "--tag", request.tag};
    if (isPodman()) // Podman's default format, OCI, drops the SHELL instruction.
        command.add({"--format", "docker"});
    command.add({"--file", request.dockerfile});
    for (const QString &argument : request.arguments)
        command.add({"--build-arg", argument});
    if (!request.target.isEmpty())
        command.add({"--target", request.target});
    command.add({request.folder});
    TD_TRY(exit, m_access->stream(shown(command, context), context));
    if (exit.ok())
        return {};
    return failed(command, exit, Tr::tr("The image did not build."),
                  Tr::tr("The end of the build log names the step that failed. Correct %1 "
                         "and run again.")
                      .arg(request.source.isEmpty() ? request.dockerfile : request.source));
}

Result<> Docker::buildText(const QByteArray &dockerfile, const QString &tag,
                           const Context &context) const
{
    const Command command{"docker", "build", "--force-rm", "--tag", tag, "-"};
    TD_TRY(exit, m_access->feed(shown(command, context), dockerfile, context));
    return exit.ok() ? Result<>() : failed(command, exit, Tr::tr("The image did not build."));
}

Result<> Docker::pull(const QString &reference, const Context &context) const
{
    const Command command{"docker", "pull", "--", reference};
    TD_TRY(exit, m_access->stream(shown(command, context), context));
    if (exit.ok())
        return {};
    return failed(
        command, exit,
        Tr::tr("The image %1 is not on %2, and cannot be pulled.").arg(reference, hostName()),
        Tr::tr("Check its name and tag, your network, and whether the registry "
               "needs “docker login”."));
}

Result<> Docker::tag(const QString &image, const QString &tag, const Context &context) const
{
    return change({"docker", "tag", "--", image, tag},
                  Tr::tr("Docker on %1 cannot name the image %2.").arg(hostName(), tag), context);
}

Result<> Docker::untag(const QString &tag, const Context &context) const
{
    return change(isPodman() ? Command{"docker", "untag", tag, tag}
                             : Command{"docker", "rmi", "--no-prune", "--", tag},
                  Tr::tr("Docker on %1 cannot remove the name %2.").arg(hostName(), tag), context);
}

Result<> Docker::save(const QString &reference,
                      const std::function<Result<>(const ByteSource &)> &read,
                      const Context &context) const
{
    const Command command{"docker", "save", "--", reference};
    TD_TRY(process, m_access->start(shown(command, context), StreamMode::Plain, context));
    TD_CHECK(read([&]() -> Result<QByteArray> {
        TD_TRY(piece, process->read(context.stop));
        if (!piece.isEmpty())
            return piece;
        TD_TRY(exit, process->finish(context.stop));
        if (exit.ok())
            return piece;
        return failed(command, exit,
                      Tr::tr("Docker on %1 cannot export %2.").arg(hostName(), reference));
    }));
    return {};
}

Result<QList<Task>> Docker::containers(const QString &label, const Context &context) const
{
    Command list{"docker", "ps", "--all", "--quiet"};
    if (!label.isEmpty())
        list.add({"--filter", u"label="_s + label});
    TD_TRY(listed, call(list, cannotList(hostName()), context));
    return inspect(linesOf(listed), context);
}

Result<QList<Task>> Docker::containersAgain(const QString &label, const QList<Task> &known,
                                            const Context &context) const
{
    TD_TRY(listed, call({"docker", "ps", "--all", "--no-trunc", "--filter", u"label="_s + label,
                         "--format", "{{.ID}} {{.Status}}"},
                        cannotList(hostName()), context));
    QHash<QString, const Task *> ended;
    for (const Task &task : known) {
        if (task.state == TaskState::Exited)
            ended.insert(u"%1 Exited (%2)"_s.arg(task.id).arg(task.exitCode), &task);
    }
    QList<Task> same;
    QStringList others;
    for (const QString &line : linesOf(listed)) {
        // One that has ended only seconds ago may have run again since the last look.
        if (const Task *task = ended.value(line.section(u' ', 0, 2));
            task && !line.contains(u"second"))
            same.append(*task);
        else
            others.append(line.section(u' ', 0, 0));
    }
    TD_TRY(inspected, inspect(others, context));
    return inspected + same;
}

Result<QList<Task>> Docker::inspect(const QStringList &ids, const Context &context) const
{
    QList<Task> containers;
    constexpr qsizetype kBatch = 500; // Keeps the command line well within the system's limit.
    for (qsizetype first = 0; first < ids.size(); first += kBatch) {
        const Command command =
            Command{"docker", "container", "inspect", "--"}.addAll(ids.mid(first, kBatch));
        TD_TRY(exit, m_access->run(command, context));
        if (!exit.ok() && !saysMissing(exit)) // One may have been removed since it was listed.
            return failed(command, exit, cannotList(hostName()));
        containers += tasksFromInspect(exit.output).value_or(QList<Task>());
    }
    return containers;
}

Command Docker::createCommand(const Command &arguments, bool hasSecrets)
{
    Command command{"docker", "create"};
    if (hasSecrets)
        command.add({"--env-file", "/dev/stdin"});
    return command.addAll(arguments.arguments());
}

Result<QString> Docker::create(const Command &arguments, const QByteArray &secrets,
                               const Context &context) const
{
    const Command command = createCommand(arguments, !secrets.isEmpty());
    TD_TRY(exit, m_access->feed(shown(command, context), secrets, context));
    if (!exit.ok()) {
        return failed(command, exit,
                      Tr::tr("Docker on %1 cannot create the container.").arg(hostName()));
    }
    return QString::fromUtf8(exit.output).trimmed();
}

Result<> Docker::start(const QString &container, const Context &context) const
{
    const Command command{"docker", "start", "--", container};
    shown(command, context);
    TD_CHECK(context.checkStop());
    TD_CHECK(call(command, Tr::tr("Docker on %1 cannot start the container.").arg(hostName()),
                  context.uncancellable()));
    return {};
}

Result<> Docker::stop(const QString &container, const Context &context,
                      std::optional<std::chrono::seconds> patience) const
{
    Command command{"docker", "stop"};
    if (patience)
        command.add({"-t", QString::number(patience->count())});
    return change(command.add({"--", container}),
                  Tr::tr("Docker on %1 cannot stop the container.").arg(hostName()), context);
}

Result<> Docker::remove(const QString &container, const Context &context) const
{
    Command command{"docker", "rm", "--force", "--volumes"};
    if (isPodman()) // Podman would wait for the stop timeout first.
        command.add({"--time", "0"});
    return change(command.add({"--", container}),
                  Tr::tr("Docker on %1 cannot remove the container.").arg(hostName()), context);
}

Result<> Docker::removeIdle(const QString &container, const Context &context) const
{
    return change({"docker", "rm", "--volumes", "--", container},
                  Tr::tr("Docker on %1 cannot remove the container.").arg(hostName()), context);
}

Result<QList<QStringList>> Docker::labelValues(const QString &filter, const QStringList &labels,
                                               const Context &context) const
{
    QStringList fields;
    for (const QString &label : labels)
        fields.append(
            uR"({{json (%1 "%2")}})"_s.arg(isPodman() ? u"index .Labels"_s : u".Label"_s, label));
    TD_TRY(listed, call({"docker", "ps", "--all", "--filter", u"label="_s + filter, "--format",
                         u"[%1]"_s.arg(fields.join(u','))},
                        cannotList(hostName()), context));
    QList<QStringList> rows;
    for (const QString &line : linesOf(listed))
        rows.append(textsOf(parseJson(line.toUtf8())));
    return rows;
}

Result<QByteArray> Docker::copyOut(const QString &container, const QString &path,
                                   const Context &context) const
{
    Command command{"docker", "cp"};
    if (!isPodman())
        command.add({"--follow-link"});
    command.add({container + u':' + path, "-"});
    TD_TRY(exit, m_access->run(command, context));
    if (exit.ok() || saysMissing(exit) || saysNoSuchPath(exit))
        return exit.output;
    return failed(command, exit,
                  Tr::tr("Docker on %1 cannot read %2 in the container.").arg(hostName(), path));
}

Result<> Docker::copyIn(const QString &container, const QByteArray &archive,
                        const Context &context) const
{
    Command command{"docker", "cp"};
    if (isPodman()) // It would give every file to the container's user.
        command.add({"--archive=false"});
    command.add({"-", container + u":/"_s});
    TD_TRY(exit, m_access->feed(shown(command, context), archive, context));
    if (exit.ok())
        return {};
    return failed(command, exit,
                  Tr::tr("Docker on %1 cannot write into the container.").arg(hostName()));
}

Result<> Docker::logs(const QString &container, const LogRequest &request,
                      const Context &context) const
{
    LogCursor cursor;
    const auto pass = [&context](const QByteArray &text) {
        if (!text.isEmpty())
            context.report->output(text);
    };
    return persist(context, [&](const auto &underWay) -> Result<> {
        Command command{"docker", "logs", "--timestamps"};
        if (request.follow)
            command.add({"--follow"});
        if (const QByteArray since = cursor.resume(); !since.isEmpty())
            command.add({"--since", since.constData()});
        else if (request.lastLines)
            command.add({"--tail", QString::number(*request.lastLines)});
        TD_TRY(process,
               m_access->start(command.add({"--", container}), StreamMode::Merged, context));
        if (request.follow)
            underWay();
        while (!process->hasEnded()) {
            TD_TRY(piece, process->read(context.stop));
            pass(cursor.take(piece));
        }
        TD_TRY(exit, process->finish(context.stop));
        exit.errors += cursor.complaints();
        if (!exit.ok()) {
            return failed(command, exit,
                          Tr::tr("Docker on %1 cannot read the log.").arg(hostName()));
        }
        pass(cursor.finish());
        return {};
    });
}

Result<std::unique_ptr<Process>> Docker::startEvents(const QString &label,
                                                     const Context &context) const
{
    if (isPodman()) {
        // Its filters find nothing for a label without a value, and differ between releases.
        return startScript(
            R"(run docker events --since 3s --format '{{.Status}}' --filter type=container "$@" |
    grep --line-buffered -xE 'create|start|died|remove')",
            label.contains(u'=') ? QStringList{u"--filter=label="_s + label} : QStringList(),
            StreamMode::Plain, context);
    }
    // --since catches the events that happen while the command is still starting.
    Command command{"docker", "events", "--since", "3s", "--format", "{{.Action}}"};
    command.add({"--filter", "type=container", "--filter", u"label="_s + label});
    for (const char *event : {"event=create", "event=start", "event=die", "event=destroy"})
        command.add({"--filter", event});
    return m_access->start(command, StreamMode::Plain, context);
}

} // namespace td
