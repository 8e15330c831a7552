#include "app/cli/LaunchCommand.h"

#include "app/cli/Launching.h"
#include "app/cli/RunJson.h"
#include "app/cli/Shared.h"
#include "core/launch/Launch.h"
#include "core/launch/Placement.h"
#include "core/project/ResumeCommand.h"
#include "core/run/Purpose.h"
#include "core/run/RunCode.h"
#include "core/run/RunLog.h"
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

} // namespace

Subcommand launchCommand()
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
    return {u"run"_s,      {u"DIR"_s, server}, Tr::tr("Build, ship and launch a project."),
            launchOptions, runProject,         checkLaunchOptions};
}

} // namespace td::cli
