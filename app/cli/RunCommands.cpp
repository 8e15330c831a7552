#include "app/cli/RunCommands.h"

#include "app/cli/DeleteCommand.h"
#include "app/cli/LaunchCommand.h"
#include "app/cli/RunJson.h"
#include "app/cli/Shared.h"
#include "app/cli/StorageCommand.h"
#include "core/dashboard/Dashboard.h"
#include "core/launch/Adopt.h"
#include "core/run/Purpose.h"
#include "core/run/Queue.h"
#include "core/run/RunActions.h"
#include "core/run/RunGroup.h"
#include "core/run/RunLog.h"
#include "core/share/Share.h"

namespace td::cli {
namespace {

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
    const QCommandLineOption follow({u"f"_s, u"follow"_s}, Tr::tr("Go on until the run ends."));
    return {
        launchCommand(),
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
