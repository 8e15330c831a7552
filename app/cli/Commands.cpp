#include "app/cli/Commands.h"

#include "app/cli/FileCommands.h"
#include "app/cli/Shared.h"
#include "core/dashboard/Dashboard.h"
#include "core/project/Trust.h"
#include "core/run/Launch.h"
#include "core/run/Runs.h"
#include "core/ship/ImageFile.h"
#include "core/ship/Ship.h"

#include <QCommandLineParser>
#include <QDir>

namespace td::cli {
namespace {

Json timeToJson(const QDateTime &time)
{
    return time.isValid() ? Json(time.toUTC().toString(Qt::ISODate)) : Json();
}

Json runToJson(const Run &run)
{
    const Container training = run.training.value_or(Container());
    return {{"id", run.record.id},
            {"name", run.record.name},
            {"project", run.record.project},
            {"owner", run.record.owner},
            {"state", kRunStateNames.name(run.state())},
            {"exitCode", run.exitCode() ? Json(*run.exitCode()) : Json()},
            {"created", timeToJson(run.record.created)},
            {"started", timeToJson(training.started)},
            {"finished", timeToJson(training.finished)},
            {"image", run.record.imageReference},
            {"gpus", run.record.gpus},
            {"dashboard", kDashboardNames.name(run.record.dashboard)},
            {"container", run.training ? Json(training.id) : Json()},
            {"folder", run.folder}};
}

Result<QString> trustedDigest(const Invocation &call, const Project &project)
{
    const QString digest = privilegesOf(project).digest;
    const auto remember = [&](Settings &settings) -> Result<> {
        settings.project(project.folder).trusted = digest;
        return {};
    };
    Reporter &report = *call.context.report;
    const bool grants = call.parser.isSet(u"trust"_s) && !digest.isEmpty();
    TD_TRY(settings,
           grants ? SettingsStore().update(remember, report) : SettingsStore().load(report));
    return settings.project(project.folder).trusted;
}

Result<Run> followToEnd(const Invocation &call, Machine &server, const Run &run)
{
    {
        LogPrinter printer(wantsJson(call) ? LogPrinter::Format::PlainOnStderr
                                           : LogPrinter::Format::Plain);
        auto followed = readLog(server, run, {.follow = true},
                                {call.context.stop, &printer, call.context.prompter});
        if (!followed && followed.error().code == ErrorCode::Cancelled)
            followed.error().message = Tr::tr("No longer waiting. The run goes on.");
        TD_CHECK(followed);
    }
    TD_TRY(docker, server.docker(call.context));
    TD_CHECK(docker.wait(run.training->id, call.context));
    return findRun(server, run.record.id, call.context);
}

Result<> runProject(Invocation &call)
{
    TD_TRY(project, loadProject(call.operands[0]));
    TD_TRY(server, serverOf(call, call.operands[1]));
    TD_TRY(digest, trustedDigest(call, project));
    const LaunchRequest request{project, call.parser.value(u"name"_s).simplified(), digest};
    TD_TRY(run, launch(request, *Machine::local(), *server, call.context));
    if (!call.parser.isSet(u"wait"_s)) {
        print(call, runToJson(run), run.record.name);
        return {};
    }

    printNote(Tr::tr("Following the log of %1.").arg(run.record.name));
    TD_TRY(ended, followToEnd(call, *server, run));
    call.succeeded = ended.state() == RunState::Finished;
    if (wantsJson(call))
        printJson(runToJson(ended));
    printNote(Tr::tr("%1: %2, exit code %3.")
                  .arg(ended.record.name, runStateTitle(ended.state()),
                       QString::number(ended.exitCode().value_or(-1))));
    return {};
}

Json shipmentToJson(const Shipment &shipment)
{
    return {{"image", shipment.name},
            {"id", shipment.image.id},
            {"size", shipment.image.size},
            {"bytesSent", shipment.bytesSent}};
}

Result<> ship(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[1]));
    auto shipped = shipImage(*Machine::local(), *server, call.operands[0], call.context);
    if (!shipped && QFileInfo(call.operands[0]).isFile())
        shipped.error().remedy =
            Tr::tr("To ship a saved file, use: traindock-cli load FILE SERVER");
    TD_TRY(shipment, shipped);
    print(call, shipmentToJson(shipment), shipment.name);
    return {};
}

Result<> save(Invocation &call)
{
    const QString path = QFileInfo(call.operands[1]).absoluteFilePath();
    TD_TRY(docker, Machine::local()->docker(call.context));
    TD_TRY(size, saveImage(docker, call.operands[0], path, call.context));
    print(call, {{"image", call.operands[0]}, {"file", path}, {"size", size}}, path);
    return {};
}

Result<> load(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[1]));
    TD_TRY(shipments, shipFile(call.operands[0], *server, call.context));
    Json json = Json::array();
    QStringList names;
    for (const Shipment &shipment : shipments) {
        call.context.report->status(shipment.summary(server->name()));
        json.push_back(shipmentToJson(shipment));
        names.append(shipment.name);
    }
    print(call, json, names.join(u'\n'));
    return {};
}

QString tableText(const QList<QStringList> &rows)
{
    QStringList lines(rows.size());
    for (qsizetype column = 0; column < rows[0].size(); ++column) {
        qsizetype width = 0;
        for (const QStringList &row : rows)
            width = std::max(width, row[column].size());
        const bool isLast = column + 1 == rows[0].size();
        for (qsizetype row = 0; row < rows.size(); ++row)
            lines[row] += rows[row][column].simplified().leftJustified(isLast ? 0 : width + 2);
    }
    return lines.join(u'\n');
}

Result<> runs(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[0]));
    TD_TRY(found, listRuns(*server, call.context));
    Json json = Json::array();
    QList<QStringList> rows{{Tr::tr("NAME"), Tr::tr("STATE"), Tr::tr("EXIT"), Tr::tr("CREATED"),
                             Tr::tr("ELAPSED"), Tr::tr("GPUS"), Tr::tr("ID")}};
    for (const Run &run : found) {
        const auto elapsed = run.elapsed(QDateTime::currentDateTimeUtc());
        json.push_back(runToJson(run));
        rows.append({run.record.name, kRunStateNames.name(run.state()),
                     run.exitCode() ? QString::number(*run.exitCode()) : u"-"_s,
                     run.record.created.toLocalTime().toString(u"yyyy-MM-dd HH:mm"),
                     elapsed ? formatDuration(*elapsed) : u"-"_s,
                     run.record.gpus.isEmpty() ? u"-"_s : joinNumbers(run.record.gpus, u","),
                     run.record.id});
    }
    print(call, json, tableText(rows));
    return {};
}

/// For the commands that begin with SERVER RUN.
std::function<Result<>(Invocation &)> onRun(Result<> (*action)(Invocation &, Machine &,
                                                               const Run &))
{
    return [action](Invocation &call) -> Result<> {
        TD_TRY(server, serverOf(call, call.operands[0]));
        TD_TRY(run, findRun(*server, call.operands[1], call.context));
        return action(call, *server, run);
    };
}

/// Ctrl-C is how a command that stays up is meant to end.
Result<> untilInterrupted(const Result<> &result)
{
    return !result && result.error().code == ErrorCode::Cancelled ? Result<>() : result;
}

Result<> logs(Invocation &call, Machine &server, const Run &run)
{
    LogPrinter printer(wantsJson(call) ? LogPrinter::Format::JsonLines : LogPrinter::Format::Plain);
    const bool follow = call.parser.isSet(u"follow"_s);
    const auto result =
        readLog(server, run, {follow}, {call.context.stop, &printer, call.context.prompter});
    return follow ? untilInterrupted(result) : result;
}

Result<> stop(Invocation &call, Machine &server, const Run &run)
{
    TD_CHECK(stopRun(server, run, call.context));
    TD_TRY(stopped, findRun(server, run.record.id, call.context));
    print(call, runToJson(stopped),
          stopped.record.name + u' ' + kRunStateNames.name(stopped.state()));
    return {};
}

Result<> watch(Invocation &call, Machine &server, const Run &run)
{
    const auto announce = [&call](const QUrl &url) {
        const Json json{{"url", url.toString()}};
        printResult(wantsJson(call) ? QString::fromStdString(json.dump()) : url.toString());
        printNote(Tr::tr("The dashboard is up. Press Ctrl-C to close the tunnel."));
    };
    return untilInterrupted(watchDashboard(server, run, announce, call.context));
}

Result<> check(Invocation &call)
{
    TD_TRY(project, loadProject(call.operands[0]));
    for (const QString &privilege : privilegesOf(project).descriptions)
        printNote(Tr::tr("Needs your trust: %1").arg(privilege));
    print(call, specToJson(project.spec),
          Tr::tr("%1 is valid.").arg(projectFilePath(project.folder)));
    return {};
}

} // namespace

QList<Subcommand> subcommands()
{
    const QString dir = u"DIR"_s;
    const QString server = u"SERVER"_s;
    const QString run = u"RUN"_s;
    const QList<QCommandLineOption> runOptions{
        {u"name"_s, Tr::tr("Name the run."), run},
        {u"wait"_s, Tr::tr("Follow the log, and fail if the run fails.")},
        {u"trust"_s, Tr::tr("Allow what traindock.yaml asks for beyond its folder.")}};
    const QCommandLineOption follow({u"f"_s, u"follow"_s}, Tr::tr("Go on until the run ends."));
    return {
        {u"run"_s,
         {dir, server},
         Tr::tr("Build, ship and launch a project."),
         runOptions,
         runProject},
        {u"ship"_s, {u"IMAGE"_s, server}, Tr::tr("Transfer an image."), {}, ship},
        {u"save"_s,
         {u"IMAGE"_s, u"FILE"_s},
         Tr::tr("Save an image as a .tar or .tar.gz."),
         {},
         save},
        {u"load"_s, {u"FILE"_s, server}, Tr::tr("Transfer the images in such a file."), {}, load},
        {u"runs"_s, {server}, Tr::tr("List your runs."), {}, runs},
        {u"logs"_s, {server, run}, Tr::tr("Print a run's log."), {follow}, onRun(logs)},
        {u"stop"_s, {server, run}, Tr::tr("Stop a run, with time to save."), {}, onRun(stop)},
        {u"watch"_s,
         {server, run},
         Tr::tr("Forward the dashboard and print its URL."),
         {},
         onRun(watch)},
        fetchCommand(),
        pushCommand(),
        {u"check"_s, {dir}, Tr::tr("Validate traindock.yaml."), {}, check},
    };
}

} // namespace td::cli
