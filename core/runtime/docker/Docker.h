#pragma once

#include "core/base/Bytes.h"
#include "core/base/Json.h"
#include "core/runtime/docker/DockerAccess.h"
#include "core/runtime/docker/Objects.h"

namespace td {

struct BuildRequest
{
    QString folder;
    QString dockerfile;
    QStringList arguments; ///< NAME=value
    QString tag;
    QString source = {}; ///< What to call the Dockerfile, if it is a copy.
    QString target = {};
};

/// Typed calls of the docker command on any Host. Calls that change something report their
/// command line; calls that only look do not. Workloads go through DockerRuntime instead.
class Docker
{
public:
    /// Fails with the reason if Docker is missing, not running or not permitted.
    /// `secretKey` names sudo's password among the `secrets`.
    static Result<Docker> connect(const std::shared_ptr<Runner> &host, Secrets &secrets,
                                  const QString &secretKey, const Context &context);

    /// Podman takes the same commands, but for the differences that Podman.h lists.
    static Result<Docker> connectPodman(const std::shared_ptr<Runner> &host,
                                        const Context &context);

    [[nodiscard]] const Engine &engine() const { return m_engine; }
    [[nodiscard]] bool isPodman() const { return m_engine.kind == RuntimeKind::Podman; }
    [[nodiscard]] AccessKind access() const { return m_access->kind(); }
    [[nodiscard]] bool hasStalePassword() const { return m_access->hasStalePassword(); }
    [[nodiscard]] QString hostName() const { return m_access->name(); }
    [[nodiscard]] Command typed(const Command &command) const { return m_access->typed(command); }

    Result<std::optional<Image>> findImage(const QString &reference, const Context &context) const;
    /// Like findImage(), but a missing image is an error.
    Result<Image> image(const QString &reference, const Context &context) const;
    Result<> build(const BuildRequest &request, const Context &context) const;
    /// Builds a Dockerfile that copies no files.
    Result<> buildText(const QByteArray &dockerfile, const QString &tag,
                       const Context &context) const;
    Result<> pull(const QString &reference, const Context &context) const;
    Result<> tag(const QString &image, const QString &tag, const Context &context) const;
    Result<> untag(const QString &tag, const Context &context) const;
    /// Calls `read` with the stream of `docker save`.
    Result<> save(const QString &reference, const std::function<Result<>(const ByteSource &)> &read,
                  const Context &context) const;

    /// `label` is `key`, `key=value`, or empty for all containers.
    Result<QList<Task>> containers(const QString &label, const Context &context) const;
    /// See Scheduler::listAgain().
    Result<QList<Task>> containersAgain(const QString &label, const QList<Task> &known,
                                        const Context &context) const;
    /// By names or IDs. Those that are not there are left out.
    Result<QList<Task>> inspect(const QStringList &ids, const Context &context) const;
    /// `arguments` are all that follows `docker create`. `secrets` are NAME=value lines for the
    /// environment, and travel over stdin. Gives the container's ID.
    Result<QString> create(const Command &arguments, const QByteArray &secrets,
                           const Context &context) const;
    /// The command that create() runs.
    static Command createCommand(const Command &arguments, bool hasSecrets);
    /// A cancel counts only until the engine has been asked.
    Result<> start(const QString &container, const Context &context) const;
    /// Kills after `patience`, or else after the container's own stop timeout.
    Result<> stop(const QString &container, const Context &context,
                  std::optional<std::chrono::seconds> patience = {}) const;
    Result<> remove(const QString &container, const Context &context) const;
    /// Fails if the container runs.
    Result<> removeIdle(const QString &container, const Context &context) const;
    /// For each container that has `filter`, the values of the given labels.
    Result<QList<QStringList>> labelValues(const QString &filter, const QStringList &labels,
                                           const Context &context) const;

    /// A tar archive of the path; empty if the container has no such path.
    Result<QByteArray> copyOut(const QString &container, const QString &path,
                               const Context &context) const;
    /// Unpacks a tar archive at the container's root.
    Result<> copyIn(const QString &container, const QByteArray &archive,
                    const Context &context) const;
    /// Writes the log to the context's reporter. Following goes on across lost links.
    Result<> logs(const QString &container, const LogRequest &request,
                  const Context &context) const;
    /// Prints a line whenever a container with the label is made, starts, ends or is removed.
    Result<std::unique_ptr<Process>> startEvents(const QString &label,
                                                 const Context &context) const;

    /// Why the command of startEvents() has ended.
    [[nodiscard]] Error eventsEnded(const Exit &exit) const;

    // The rest is for this folder and core/ship only; .ci/layers.py sees to that.

    /// Any other docker command: its stdout, or an error with `failure` as its message.
    Result<QByteArray> call(const Command &command, const QString &failure,
                            const Context &context) const;
    Result<> change(const Command &command, const QString &failure, const Context &context) const;

    /// See DockerAccess::startScript().
    Result<std::unique_ptr<Process>> startScript(const Script &script,
                                                 const QStringList &parameters, StreamMode mode,
                                                 const Context &context) const;
    Result<Exit> runScript(const Script &script, const QStringList &parameters,
                           const Context &context) const;
    /// See Runner::stream().
    Result<Exit> stream(const Command &command, const Context &context) const;
    /// Reports the command as the user would type it, and gives it back.
    const Command &shown(const Command &command, const Context &context) const;
    [[nodiscard]] Error failed(const Command &command, const Exit &exit, const QString &message,
                               const QString &remedy = {}) const;
    /// Reads one element of what `docker image inspect` prints.
    [[nodiscard]] Image imageOf(const Json &inspected, const Context &context) const;

private:
    explicit Docker(std::shared_ptr<DockerAccess> access) : m_access(std::move(access)) {}

    std::shared_ptr<DockerAccess> m_access;
    Engine m_engine;
};

} // namespace td
