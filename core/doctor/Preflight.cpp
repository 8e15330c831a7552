#include "core/doctor/Preflight.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/gpu/Gpus.h"
#include "core/project/Trust.h"
#include "core/run/LaunchPlan.h"
#include "core/run/Runs.h"

#include <QDir>
#include <QVersionNumber>

namespace td {
namespace {

Result<> checkTrust(const LaunchRequest &request)
{
    const Privileges privileges = privilegesOf(request.project);
    if (privileges.digest.isEmpty() || privileges.digest == request.trustedDigest)
        return {};
    return Error{
        ErrorCode::NotTrusted,
        Tr::tr("traindock.yaml asks for more than the project's own folder."),
        Tr::tr("If you agree, confirm it in the window, or pass --trust on the command line."),
        privileges.descriptions.join(u'\n')};
}

Result<> checkLocalFiles(const Project &project)
{
    if (project.spec.image.kind == ImageSource::Kind::Build &&
        !QFileInfo(project.dockerfile()).isFile()) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("There is no Dockerfile at %1.").arg(project.dockerfile()),
                     Tr::tr("Write one, or set the project to use an existing image.")};
    }
    for (const Dataset &dataset : project.spec.datasets) {
        const QString path = project.resolve(dataset.path);
        if (dataset.origin == Dataset::Origin::Local && !QFileInfo(path).isDir()) {
            return Error{
                ErrorCode::InvalidInput,
                Tr::tr("The dataset folder %1 does not exist on this computer.").arg(path),
                Tr::tr("Correct its path; a relative one starts at the project's folder.")};
        }
    }
    return {};
}

Result<QByteArray> readSecrets(const QStringList &names)
{
    QByteArray lines;
    for (const QString &name : names) {
        const QByteArray value = qgetenv(name.toUtf8().constData());
        if (value.isEmpty() || value.contains('\n') || !value.isValidUtf8()) {
            return Error{
                ErrorCode::InvalidInput,
                Tr::tr("The secret %1 is not set, or is not one line of text.").arg(name),
                Tr::tr("Set the environment variable %1 before you start Traindock.").arg(name)};
        }
        lines += name.toUtf8() + '=' + value + '\n';
    }
    return lines;
}

Result<QString> chooseName(const LaunchRequest &request, Machine &server, const Context &context)
{
    TD_TRY(runs, listRuns(server, context));
    const QString prefix = request.project.spec.name + u'-';
    qint64 highest = 0;
    for (const Run &run : runs) {
        if (!request.runName.isEmpty() && run.record.name == request.runName) {
            return Error{
                ErrorCode::InvalidInput,
                Tr::tr("You already have a run “%1” on %2.").arg(request.runName, server.name()),
                Tr::tr("Choose another name.")};
        }
        if (run.record.name.startsWith(prefix))
            highest = std::max<qint64>(highest, run.record.name.mid(prefix.size()).toInt());
    }
    return request.runName.isEmpty() ? prefix + QString::number(highest + 1) : request.runName;
}

Result<QString> locateDataset(const Project &project, const Dataset &dataset, Machine &desktop,
                              Machine &server, const Context &context)
{
    TD_TRY(account, server.account(context));
    if (dataset.origin == Dataset::Origin::Local) {
        const QString path = project.resolve(dataset.path);
        if (server.host().isLocal())
            return path;
        TD_TRY(here, desktop.account(context));
        return u"%1/.datasets/%2-%3"_s.arg(account.runRoot, slug(QDir(path).dirName(), u"data"_s),
                                           sha256Hex((here.hostId + path).toUtf8()).left(12));
    }
    const QString path = QDir::cleanPath(expandHome(dataset.path, account.home));
    const Command command{"ls", "-dL", "--", path};
    TD_TRY(exit, server.host().run(command, context));
    if (exit.ok())
        return path;
    return commandFailed(
        command, exit,
        Tr::tr("The dataset folder %1 does not exist on %2, or you may not see it.")
            .arg(path, server.name()),
        Tr::tr("Correct its path. If the data is on this computer, make it a local dataset."));
}

} // namespace

Result<Clearance> preflight(const LaunchRequest &request, Machine &desktop, Machine &server,
                            const Context &context)
{
    const Spec &spec = request.project.spec;
    TD_CHECK(checkTrust(request));
    TD_CHECK(checkLocalFiles(request.project));
    TD_CHECK(launcherCommand(spec, 1));
    TD_TRY(secrets, readSecrets(spec.secrets));
    if (spec.image.kind == ImageSource::Kind::Build)
        TD_CHECK(desktop.docker(context));

    TD_CHECK(server.prepare(context));
    TD_TRY(docker, server.docker(context));
    TD_CHECK(checkRunRoot(server, context));
    TD_TRY(name, chooseName(request, server, context));
    Clearance clearance{name, {}, {}, secrets};
    for (const Dataset &dataset : spec.datasets) {
        TD_TRY(source, locateDataset(request.project, dataset, desktop, server, context));
        clearance.datasetSources.append(source);
    }
    if (spec.gpus.kind != GpuRequest::Kind::None) {
        const QString &version = docker.engine().version;
        if (QVersionNumber::fromString(version) < QVersionNumber(19, 3)) {
            return Error{
                ErrorCode::InvalidInput,
                Tr::tr("Docker %1 on %2 is too old to hand out GPUs.").arg(version, server.name()),
                Tr::tr("Have it updated to 19.03 or newer, or run without GPUs.")};
        }
        TD_TRY(gpus, readGpus(server.host(), context));
        TD_TRY(picked, pickGpus(spec.gpus, gpus, server.name()));
        clearance.gpus = picked;
    }
    return clearance;
}

} // namespace td
