#include "app/cli/LiveCommand.h"

#include "app/cli/Launching.h"
#include "app/cli/LiveConsole.h"
#include "app/cli/Shared.h"
#include "core/base/ShellWords.h"
#include "core/base/Text.h"
#include "core/launch/Launch.h"
#include "core/live/Actions.h"
#include "core/preflight/Preflight.h"
#include "core/project/SpecRules.h"
#include "core/run/Purpose.h"
#include "core/run/RunLog.h"

namespace td::cli {
namespace {

const QStringList kOnlyForRuns{u"or"_s, u"nodes"_s, u"set"_s};

Result<int> idleSecondsOf(const QCommandLineParser &parser)
{
    if (!parser.isSet(u"idle"_s))
        return SettingsStore().preferences().liveIdleMinutes * 60;
    if (parser.value(u"idle"_s) == u"never")
        return 0;
    TD_TRY(limit, parseTimeLimit(parser.value(u"idle"_s)));
    return limit.value_or(0);
}

Result<LaunchRequest> liveRequestOf(const Invocation &call, const std::shared_ptr<Machine> &server)
{
    TD_TRY(request, requestForProject(call));
    if (call.parser.isSet(u"debug"_s)) {
        TD_TRY(run, findRun(*server, call.parser.value(u"debug"_s), call.context));
        TD_TRY(former, projectOf(run));
        LaunchRequest debugging =
            live::debugRequest({server, run}, {request.project.folder, former.spec});
        if (request.rebuilds && debugging.repeated) {
            return Error{ErrorCode::InvalidInput,
                         Tr::tr("--rebuild does not go with --debug, which takes the image of %1.")
                             .arg(run.record.name),
                         Tr::tr("Leave out one of the two.")};
        }
        debugging.runName = request.runName;
        debugging.trustedDigest = request.trustedDigest;
        debugging.overruled = request.overruled;
        debugging.sendsCodeEarly = request.sendsCodeEarly;
        debugging.rebuilds = request.rebuilds;
        debugging.jobs = request.jobs;
        request = debugging;
    }
    TD_TRY(idle, idleSecondsOf(call.parser));
    request.purpose = Purpose::Live;
    request.waitsForGpus = call.parser.isSet(u"when-free"_s);
    request.live.idleSeconds = idle;
    return request;
}

/// A single word is shell code, as it is for ssh.
live::Program programOf(const QStringList &words)
{
    const QString terminal = u"cli-"_s + randomHex(12);
    if (words.isEmpty())
        return live::shellProgram(terminal);
    return {terminal, words.size() == 1 ? words.first() : joinShellWords(words)};
}

/// For a Live that was open already, and so does not get what only a launch can give it.
void warnOfIgnored(const Run &open, const LaunchRequest &request, Reporter &report)
{
    if (const auto outdated = live::findOutdated(open, request))
        report.warning(*outdated);
    const bool hasOtherName = !request.runName.isEmpty() && request.runName != open.record.name;
    if (hasOtherName || request.rebuilds) {
        report.warning({ErrorCode::Failed,
                        Tr::tr("%1 is open already, so %2 has no effect.")
                            .arg(open.record.name, request.rebuilds ? u"--rebuild"_s : u"--name"_s),
                        Tr::tr("End it with “traindock-cli stop”, and start Live again.")});
    }
}

Error endedEarly(const RunRef &subject, const Context &context)
{
    const Result<QByteArray> log = readLogEnding(*subject.machine, subject.run, 4 * kKiB, context);
    return {ErrorCode::Failed,
            Tr::tr("%1 has ended before the command did.").arg(subject.run.record.name),
            Tr::tr("The end of its log is in the details."),
            lastLines(log.value_or(QByteArray()), 15)};
}

/// For the Live that this command has started. `server` is as it was typed.
void leave(const RunRef &subject, bool stays, const QString &server, const Context &context)
{
    const QString &name = subject.run.record.name;
    const QString operands = joinShellWords({server, name});
    if (stays) {
        printNote(Tr::tr("%1 stays open until it is idle, or until: traindock-cli stop %2")
                      .arg(name, operands));
        return;
    }
    const Result<live::Remains> remains = live::end(subject, nullptr, context);
    if (!remains) {
        context.report->warning(remains.error());
    } else if (*remains == live::Remains::Results) {
        printNote(
            Tr::tr("%1 has left results on the server. Get them with: traindock-cli fetch %2 DEST")
                .arg(name, operands));
    }
}

Result<> runLive(Invocation &call)
{
    const QDateTime requested = QDateTime::currentDateTimeUtc();
    TD_TRY(server, serverOf(call, call.operands[1]));
    TD_TRY(request, liveRequestOf(call, server));
    TD_CHECK(checkTrust(request));
    TD_TRY(runs, listRuns(*server, call.context));
    const Run *open = live::findOpen(runs, request);
    TD_TRY(run, open ? *open : launch(request, *Machine::local(), *server, call.context));
    const RunRef subject{server, run};
    if (open)
        warnOfIgnored(*open, request, *call.context.report);
    if (!subject.run.record.code)
        call.context.report->warning(live::codeIsInImage());
    if (subject.run.record.live.value_or(LiveRecord()).hasOtherCode)
        call.context.report->warning(live::debugsOtherCode(subject.run));

    live::Following following = live::followingOf(request, subject.run, requested);
    if (const auto earlier = live::recallFollowing(subject.run))
        following.holdsUntil = earlier->holdsUntil;
    const bool stays = call.parser.isSet(u"keep"_s);
    if (!open && stays)
        live::rememberFollowing(subject.run, following);

    live::Session session(subject, following);
    if (open && call.parser.isSet(u"idle"_s))
        session.keep(std::chrono::seconds(request.live.idleSeconds));
    Result<ConsoleEnd> end = runOnConsole(session, programOf(call.operands.mid(2)), call.context);
    const Context ending = call.context.uncancellable();
    const bool isInUse = end && end->isInUse;
    if (end && (end->isCancelled || !end->exitCode))
        end = end->isCancelled ? Error::cancelled() : endedEarly(subject, ending);
    if (!open)
        leave(subject, stays || isInUse, call.operands[1], ending);
    TD_CHECK(end);
    call.exitCode = end->exitCode.value_or(1);
    return {};
}

std::optional<QString> checkLiveOptions(const QCommandLineParser &parser)
{
    for (const QString &name : kOnlyForRuns) {
        if (parser.isSet(name))
            return Tr::tr("--%1 is for runs, and not for Live.").arg(name);
    }
    if (const Result<int> idle = idleSecondsOf(parser); !idle)
        return Tr::tr("--idle takes a time such as 45m or 2h, or “never”.");
    return {};
}

} // namespace

Subcommand liveCommand()
{
    QList<QCommandLineOption> options = commonLaunchOptions();
    for (QCommandLineOption &option : options) {
        if (kOnlyForRuns.contains(option.names().first()))
            option.setFlags(QCommandLineOption::HiddenFromHelp);
    }
    options += QList<QCommandLineOption>{
        {u"name"_s, Tr::tr("Give it this name."), u"NAME"_s},
        {u"keep"_s, Tr::tr("Leave Live open afterwards, for the next command.")},
        {u"idle"_s, Tr::tr("End it after this long without work, or never."), u"TIME"_s},
        {u"debug"_s, Tr::tr("Take this run's code, image and checkpoints."), u"RUN"_s},
        {u"when-free"_s, Tr::tr("Wait on the server until GPUs are free.")}};
    return {u"live"_s,
            {u"DIR"_s, u"SERVER"_s, u"[-- COMMAND...]"_s},
            Tr::tr("Run a command or a shell on the server, in a folder that follows DIR."),
            options,
            runLive,
            checkLiveOptions};
}

} // namespace td::cli
