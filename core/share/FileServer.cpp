#include "core/share/FileServer.h"

#include "core/base/Deadline.h"
#include "core/dashboard/BundledImage.h"
#include "core/run/RunActions.h"
#include "core/share/SharedResults.h"

#include <QDir>
#include <QResource>

namespace td {
namespace {

constexpr quint16 kFileServerPort = 8000;

Command inPython(const QString &code, Command::Arguments arguments = {})
{
    return Command::script(R"sh(exec "$(command -v python3 || command -v python)" -I -c "$@")sh",
                           {code})
        .add(arguments);
}

Result<Image> imageWithPython(Machine &server, const Run &run, const Context &context)
{
    TD_TRY(runtime, server.runtime(context));
    TD_TRY(own, runtime->findImage(run.record.imageId, context));
    if (own) {
        const Command check =
            inPython(u"import sys, http.server; assert sys.version_info >= (3, 6)"_s);
        TD_TRY(exit, runtime->probeOnce(*own, commandInImage(*own, check), context));
        if (exit && exit->ok())
            return *own;
    }
    return provideBundledImage(server, context);
}

Result<Workload> fileServerOf(Machine &server, const Run &run, const QString &name,
                              const Context &context)
{
    const QString outputs = u"/traindock/outputs"_s;
    const QString copied = u"/traindock/copied"_s;
    const OutputsMount mount = run.outputsMount();
    TD_TRY(image, imageWithPython(server, run, context));
    const QString code =
        QString::fromUtf8(QResource(u":/scripts/share-files.py"_s).uncompressedData());
    Workload workload =
        commandInImage(image, inPython(code, {QDir::cleanPath(outputs + u'/' + mount.below),
                                              QString::number(kFileServerPort), copied}));
    workload.name = name;
    workload.labels = {{label::kRun, run.record.id}, {label::kOwner, run.record.owner}};
    workload.user = run.record.containerUser;
    workload.workDir = u"/tmp"_s;
    workload.network = Network::Private;
    workload.ports = {{kFileServerPort, 0}};
    workload.grace = 1;
    workload.folders = {{u"/root"_s}}; // Images often keep their Python there.
    workload.mounts = {{mount.source, outputs, true}};
    const QString list = run.launchFolder() + u"/snapshot-files"_s;
    TD_TRY(hasList, server.host().run({"test", "-f", list}, context));
    if (hasList.ok() && run.outputsFolder() == run.workingFolder())
        workload.mounts.append({list, copied, true});
    return workload;
}

Result<quint16> startFileServer(Machine &server, const Scheduler &scheduler, const Run &run,
                                const QString &name, const Context &context)
{
    using namespace std::chrono_literals;
    context.report->status(Tr::tr("Sharing the files of %1…").arg(run.record.name));
    TD_TRY(workload, fileServerOf(server, run, name, context));
    TD_TRY(id, scheduler.create(workload, {}, context));
    auto undo = qScopeGuard([&] { std::ignore = scheduler.remove(id, context.uncancellable()); });
    TD_CHECK(scheduler.start(id, context));
    TD_TRY(task, scheduler.find(name, context));
    const quint16 port = task ? task->publishedPorts.value(kFileServerPort) : 0;
    SharedResults served(server.host(), port);
    for (const auto began = Clock::now();;) {
        const auto listed = served.list(context);
        if (listed)
            break;
        if (Clock::now() - began > 20s)
            return listed.error();
        TD_CHECK(sleepFor(200ms, context.stop));
    }
    undo.dismiss();
    return port;
}

} // namespace

Result<quint16> setFileSharing(Machine &server, const Run &run, FileSharing wanted,
                               const Context &context)
{
    if (wanted != FileSharing::Unchanged && !run.isInCharge())
        return readOnly(run);
    const QString name = u"traindock-%1-files"_s.arg(run.record.id);
    TD_TRY(scheduler, server.scheduler(context));
    TD_TRY(task, scheduler->find(name, context));
    if (task && task->state == TaskState::Running && wanted != FileSharing::Off)
        return task->publishedPorts.value(kFileServerPort);
    // One that a restart of the server has ended is still wanted.
    const bool restarts = task && wanted == FileSharing::Unchanged && run.isInCharge();
    if (task && (restarts || wanted != FileSharing::Unchanged))
        TD_CHECK(scheduler->remove(task->id, context));
    if (wanted == FileSharing::On || restarts)
        return startFileServer(server, *scheduler, run, name, context);
    return 0;
}

} // namespace td
