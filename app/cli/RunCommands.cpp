#include "app/cli/RunCommands.h"

#include "app/cli/DeleteCommand.h"
#include "app/cli/Launching.h"
#include "app/cli/Shared.h"
#include "app/cli/StorageCommand.h"
#include "core/dashboard/Dashboard.h"
#include "core/launch/Adopt.h"
#include "core/launch/Launch.h"
#include "core/launch/Placement.h"
#include "core/project/ResumeCommand.h"
#include "core/run/Purpose.h"
#include "core/run/RunActions.h"
#include "core/run/RunCode.h"
#include "core/run/RunGroup.h"
#include "core/run/RunLog.h"
#include "core/share/Share.h"

#include "core/run/Queue.h"
#include "core/run/RunShell.h"
#include <future>

namespace td::cli {
namespace {

Result<> followLog(const Invocation &call, Machine &server, const Run &run)
{
    LogPrinter printer(wantsJson(call) ? LogPrinter::Format::PlainOnStderr
                                       : LogPrinter::Format::Plain);
    auto followed = readLog(server, run, {.follow = true}, call.context.reportingTo(printer));
    if (!followed && followed.error().code == ErrorCode::Cancelled)
        followed.error().message = Tr::tr("No longer waiting. The run goes on.");
    return followed;
}

Result<> followToEnd(Invocation &call, const QList<Machine *> &servers, const Launched &launched)
{
    const QList<Run> &parts = launched.runs;
    printNote(Tr::tr("Following the log of %1.").arg(parts.first().record.name));
    // The log has a reporter of its own, so the two threads do not share one.
    auto dashboard = std::async(
        std::launch::async, [&] { startFirstDashboard(*servers.first(), launched, call.context); });
    TD_CHECK(followLog(call, *servers.first(), parts.first()));
    dashboard.wait();
    for (qsizetype rank = 0; rank < parts.size(); ++rank) {
        Machine &server = *servers[rank];
        TD_TRY(ended, waitForEnd(server, parts[rank], call.context));
        releaseSnapshots(server, ended, call.context);
        call.succeeded = call.succeeded && ended.state() == RunState::Finished;
        if (rank == 0 && wantsJson(call))
            printJson(runToJson(ended));
        printNote(Tr::tr("%1: %2, exit code %3.")
                      .arg(rank == 0 ? ended.record.name : server.name(),
                           runStateTitle(ended.state()),
                           QString::number(ended.exitCode().value_or(-1))));
    }
    return {};
}

std::optional<QString> checkLaunchOptions(const QCommandLineParser &parser)
{
    const int checkpoints = int(parser.isSet(u"resume"_s)) + int(parser.isSet(u"evaluate"_s));
    if (checkpoints + int(parser.isSet(u"shell"_s)) > 1)
        return Tr::tr("Give only one of --resume, --evaluate and --shell.");
    if (parser.isSet(u"or"_s) &&
        (checkpoints > 0 || parser.isSet(u"with"_s) || parser.isSet(u"code-of"_s)))
        return Tr::tr("--or is for a new training on one server.");
    if ((checkpoints > 0) != parser.isSet(u"from"_s))
        return Tr::tr("--from RUN goes together with --resume PATH or --evaluate PATH.");
    return {};
}

Result<LaunchRequest> requestOf(const Invocation &call)
{
    TD_TRY(request, requestForProject(call));
    request.waitsForGpus = call.parser.isSet(u"when-free"_s);
    for (const Purpose purpose : {Purpose::Resume, Purpose::Evaluate, Purpose::Shell}) {
        if (call.parser.isSet(kPurposeNames.name(purpose)))
            request.purpose = purpose;
    }
    if (call.parser.isSet(u"from"_s)) {
        request.checkpoint = {call.parser.value(u"from"_s),
                              call.parser.value(kPurposeNames.name(request.purpose))};
    }
    Spec &spec = request.project.spec;
    if (request.purpose == Purpose::Resume && spec.resume.isEmpty() && !spec.command.isEmpty()) {
        TD_TRY(resume, proposeResumeCommand(request.project, call.context));
        spec.resume = resume;
    }
    return request;
}

Result<> chooseCode(const Invocation &call, LaunchRequest &request,
                    const std::shared_ptr<Machine> &server)
{
    if (!call.parser.isSet(u"code-of"_s)) {
        if (request.checkpoint) {
            printNote(Tr::tr("This takes the code as it is now. For the code that wrote the "
                             "checkpoint, add --code-of %1.")
                          .arg(request.checkpoint->run));
        }
        return {};
    }
    TD_TRY(run, findRun(*server, call.parser.value(u"code-of"_s), call.context));
    TD_TRY(former, projectOf(run));
    request.repeated = {server, run};
    Spec &spec = request.project.spec;
    spec.image = imageOf(run);
    if (spec.code.isEmpty() != former.spec.code.isEmpty()) {
        spec.code = former.spec.code;
        spec.outputs = former.spec.outputs;
    }
    return {};
}

Result<> runProject(Invocation &call)
{
    TD_TRY(request, requestOf(call));
    TD_TRY(candidates, serversNamed(call, candidatesOf(call)));
    TD_TRY(places, placeRuns(candidates.pointers, request.project.spec.gpus, 1, call.context));
    TD_TRY(others, serversNamed(call, call.parser.values(u"with"_s)));
    const QList<std::shared_ptr<Machine>> machines =
        candidates.machines.mid(places.first(), 1) + others.machines;
    const QList<Machine *> servers = candidates.pointers.mid(places.first(), 1) + others.pointers;
    TD_TRY(origin, call.parser.isSet(u"from-server"_s)
                       ? serverOf(call, call.parser.value(u"from-server"_s))
                       : machines.first());
    request.checkpointServer = origin;
    TD_CHECK(chooseCode(call, request, origin));
    if (call.parser.isSet(u"dry-run"_s)) {
        TD_TRY(previews, previewLaunch(request, *Machine::local(), servers, call.context));
        Json json = Json::array();
        QStringList lines;
        for (const auto &[command, script] : previews) {
            json.push_back({{"server", servers[lines.size()]->name()},
                            {"command", command.arguments()},
                            {"script", script.isEmpty() ? Json() : Json(script)}});
            lines.append(script.isEmpty() ? command.toShell() : script.trimmed());
        }
        print(call, json, lines.join(u'\n'));
        return {};
    }

    const auto explainShell = [&](const Run &run) -> Result<> {
        if (request.purpose != Purpose::Shell)
            return {};
        const auto shell = runShellCommand(*servers.first(), run, call.context.uncancellable());
        printNote(shell ? Tr::tr("Enter it from the window, or on the server with: %1")
                              .arg(shell->toShell())
                        : Tr::tr("Enter it from the window once it has started."));
        return {};
    };
    if (call.parser.isSet(u"wait"_s)) {
        TD_TRY(launched, stageAndSubmit(request, *Machine::local(), servers, call.context));
        TD_CHECK(explainShell(launched.runs.first()));
        return followToEnd(call, servers, launched);
    }
    TD_TRY(parts, launchTogether(request, *Machine::local(), servers, call.context));
    TD_CHECK(explainShell(parts.first()));
    print(call, runToJson(parts.first()), parts.first().record.name);
    return {};
}

Result<> runs(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[0]));
    TD_TRY(found, listRuns(*server, call.context,
                           call.parser.isSet(u"mine"_s) ? Whose::Own : Whose::Everyone));
    Json json = Json::array();
    QList<QStringList> rows{{Tr::tr("NAME"), Tr::tr("STATE"), Tr::tr("EXIT"), Tr::tr("CREATED"),
                             Tr::tr("ELAPSED"), Tr::tr("GPUS"), Tr::tr("ID"), Tr::tr("OWNER")}};
    for (const Run &run : found) {
        const auto elapsed = run.elapsed(QDateTime::currentDateTimeUtc());
        json.push_back(runToJson(run));
        rows.append({run.record.name, kRunStateNames.name(run.state()),
                     run.exitCode() ? QString::number(*run.exitCode()) : u"-"_s,
                     run.record.created.toLocalTime().toString(u"yyyy-MM-dd HH:mm"),
                     elapsed ? formatDuration(*elapsed) : u"-"_s,
                     run.gpus().isEmpty() ? u"-"_s : joinNumbers(run.gpus(), u","), run.record.id,
                     run.record.owner});
    }
    print(call, json, tableText(rows));
    for (const Run &run : wantsJson(call) ? QList<Run>() : found) {
        if (run.job().value_or(SlurmJob()).isPending)
            printNote(u"%1: %2"_s.arg(run.record.name, describePlace(run)));
    }
    return {};
}

UrlSink announcer(const Invocation &call)
{
    return [&call](const QUrl &url) {
        const Json json{{"url", url.toString()}};
        printResult(wantsJson(call) ? QString::fromStdString(json.dump()) : url.toString());
        printNote(Tr::tr("The tunnel is open. Press Ctrl-C to close it."));
    };
}

Result<> logs(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[0]));
    Result<Run> run = findRun(*server, call.operands[1], call.context);
    if (!run && run.error().code == ErrorCode::DockerUnavailable) // The log is in the run's folder.
        run = findRunByFolder(*server, call.operands[1], call.context);
    TD_CHECK(run);
    LogPrinter printer(wantsJson(call) ? LogPrinter::Format::JsonLines : LogPrinter::Format::Plain);
    const bool follow = call.parser.isSet(u"follow"_s);
    const auto result = readLog(*server, *run, {follow}, call.context.reportingTo(printer));
    return follow ? untilInterrupted(result) : result;
}

Result<> stop(Invocation &call, const RunRef &own)
{
    TD_CHECK(stopTogether(partsOf(call, own), call.context));
    TD_TRY(stopped, findRun(*own.machine, own.run.record.id, call.context));
    print(call, runToJson(stopped),
          stopped.record.name + u' ' + kRunStateNames.name(stopped.state()));
    return {};
}

Result<> note(Invocation &call, const RunRef &own)
{
    Run run = own.run;
    run.note = call.operands.value(2);
    TD_CHECK(writeNote(*own.machine, run, run.note, call.context));
    print(call, runToJson(run), run.record.name);
    return {};
}

Result<> adoptContainer(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[0]));
    const auto kind = call.parser.isSet(u"mindinsight"_s) ? DashboardKind::MindInsight
                                                          : DashboardKind::TensorBoard;
    TD_TRY(run, adopt(*server, call.operands[1], call.operands[2], kind, call.context));
    print(call, runToJson(run), run.record.name);
    return {};
}

Result<> watchRun(Invocation &call, const RunRef &own)
{
    const UrlSink announce = announcer(call);
    const auto urlOf = [](const Forward &forward) {
        return QUrl(u"http://127.0.0.1:%1/"_s.arg(forward.localPort()));
    };
    Host &host = own.machine->host();
    std::vector<std::unique_ptr<Forward>> ports;
    for (const ForwardRequest &request : own.run.portForwards()) {
        TD_CHECK(checkForwarding(host, request.port, call.context));
        TD_TRY(forward, host.forward(request));
        printNote(Tr::tr("%1: %2").arg(request.label, urlOf(*forward).toString()));
        ports.push_back(std::move(forward));
    }
    if (ports.empty() || own.run.record.dashboard != DashboardKind::None)
        return untilInterrupted(watchDashboard(*own.machine, own.run, announce, call.context));
    announce(urlOf(*ports.front()));
    while (sleepFor(std::chrono::hours(24), call.context.stop)) {
    }
    return {};
}

Result<> watch(Invocation &call)
{
    if (!call.operands[1].startsWith(kLinkPrefix))
        return onRun(watchRun)(call);
    TD_TRY(link, parseLink(call.operands[1]));
    TD_TRY(server, serverOf(call, call.operands[0]));
    return untilInterrupted(watchLink(*server, link, announcer(call), call.context));
}

} // namespace

QList<Subcommand> runCommands()
{
    const QString server = u"SERVER"_s;
    const QString run = u"RUN"_s;
    const QString path = u"PATH"_s;
    const QList<QCommandLineOption> launchOptions =
        commonLaunchOptions() +
        QList<QCommandLineOption>{
            {u"name"_s, Tr::tr("Name the run."), run},
            {u"wait"_s, Tr::tr("Follow the log, and fail if the run fails.")},
            {u"dry-run"_s, Tr::tr("Check and build, and only print the command or the script.")},
            {u"when-free"_s, Tr::tr("Wait on the server until GPUs are free.")},
            {u"with"_s, Tr::tr("Train on this server too; may be repeated."), server},
            {u"shell"_s, Tr::tr("Start the container without the command.")},
            {u"resume"_s, Tr::tr("Resume from this checkpoint; needs --from."), path},
            {u"evaluate"_s, Tr::tr("Evaluate this checkpoint; needs --from."), path},
            {u"from"_s, Tr::tr("The run whose outputs hold the checkpoint."), run},
            {u"from-server"_s, Tr::tr("Where --from and --code-of find their run."), server},
            {u"code-of"_s, Tr::tr("Take the code and the image of this run."), run}};
    const QCommandLineOption follow({u"f"_s, u"follow"_s}, Tr::tr("Go on until the run ends."));
    return {
        {u"run"_s,
         {u"DIR"_s, server},
         Tr::tr("Build, ship and launch a project."),
         launchOptions,
         runProject,
         checkLaunchOptions},
        {u"runs"_s,
         {server},
         Tr::tr("List everyone's runs."),
         {{u"mine"_s, Tr::tr("Only your own.")}},
         runs},
        {u"logs"_s, {server, run}, Tr::tr("Print a run's log."), {follow}, logs},
        {u"stop"_s, {server, run}, Tr::tr("Stop a run, with time to save."), {}, onRun(stop)},
        deleteCommand(),
        storageCommand(),
        {u"watch"_s,
         {server, run},
         Tr::tr("Forward the dashboard and ports, and print the URL. RUN may be a link."),
         {},
         watch},
        {u"note"_s,
         {server, run, u"[TEXT]"_s},
         Tr::tr("Set a run's note, or clear it."),
         {},
         onRun(note)},
        {u"adopt"_s,
         {server, u"CONTAINER"_s, u"LOGS"_s},
         Tr::tr("Watch a container that was started by hand."),
         {{u"mindinsight"_s, Tr::tr("Use MindInsight in place of TensorBoard.")}},
         adoptContainer},
    };
}

} // namespace td::cli
