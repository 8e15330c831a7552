#include "app/cli/SweepCommands.h"

#include "app/cli/Launching.h"
#include "app/cli/RunJson.h"
#include "app/cli/Shared.h"
#include "core/host/Persist.h"
#include "core/launch/SweepLaunch.h"
#include "core/run/Queue.h"
#include "core/run/RunCode.h"

namespace td::cli {
namespace {

/// Gives the trials once none is left that would run by itself.
Result<QList<Run>> waitForTrials(Machine &server, const QString &sweep, const Context &context)
{
    RunLister lister;
    QList<Run> trials;
    QSet<QString> told;
    const Result<> waited = persist(context, [&](const auto &underWay) -> Result<> {
        for (;;) {
            TD_TRY(listing, lister.list(server, Whose::Own, context));
            underWay();
            trials = listing.runs;
            trials.removeIf([&sweep](const Run &run) {
                return !run.record.trial || run.record.trial->sweep != sweep;
            });
            std::ranges::reverse(trials);
            bool goesOn = false;
            for (const Run &trial : std::as_const(trials)) {
                const SweepState state = trial.queue.sweep;
                goesOn = goesOn || trial.isAlive() ||
                         (trial.mayGoOn() &&
                          (state == SweepState::Going || state == SweepState::Paused));
                if (!trial.mayGoOn() && !told.contains(trial.record.id)) {
                    told.insert(trial.record.id);
                    printNote(Tr::tr("%1: %2, exit code %3.")
                                  .arg(trial.record.name, runStateTitle(trial.state()),
                                       QString::number(trial.exitCode().value_or(-1))));
                }
            }
            if (!goesOn)
                return {};
            TD_CHECK(sleepFor(std::chrono::seconds(2), context.stop));
        }
    });
    if (!waited && waited.error().code == ErrorCode::Cancelled)
        return Error{ErrorCode::Cancelled, Tr::tr("No longer waiting. The sweep goes on.")};
    TD_CHECK(Result<>(waited));
    releaseSnapshots(server, trials.value(0), context);
    return trials;
}

Result<> sweepProject(Invocation &call)
{
    TD_TRY(request, requestForProject(call));
    TD_TRY(servers, serversNamed(call, candidatesOf(call)));
    TD_TRY(queued, launchSweep(request, call.parser.value(u"at-once"_s).toInt(), *Machine::local(),
                               servers.pointers, call.context));
    if (!wantsJson(call))
        printResult(queued.name);
    std::optional<Error> problem = queued.shortfall;
    Json json = Json::array();
    for (qsizetype index = 0; index < queued.trials.size(); ++index) {
        QList<Run> &trials = queued.trials[index];
        if (call.parser.isSet(u"wait"_s) && !trials.isEmpty()) {
            TD_TRY(ended, waitForTrials(*servers.pointers[index],
                                        trials.first().record.trial.value_or(TrialOf()).sweep,
                                        call.context));
            trials = ended;
            call.succeeded = call.succeeded && std::ranges::count(trials, RunState::Finished,
                                                                  &Run::state) == trials.size();
        }
        for (const Run &trial : std::as_const(trials)) {
            json.push_back(runToJson(trial));
            json.back()["server"] = servers.pointers[index]->name();
            if (!problem && trial.isQueuedTrial())
                problem = sweepProblem(trial.queue.sweep);
        }
    }
    if (wantsJson(call))
        printJson({{"id", queued.id}, {"name", queued.name}, {"trials", json}});
    if (problem)
        printError(Tr::tr("error"), *problem);
    call.succeeded = call.succeeded && !problem;
    return {};
}

std::optional<QString> checkSweepOptions(const QCommandLineParser &parser)
{
    if (parser.isSet(u"at-once"_s) && parser.value(u"at-once"_s).toInt() < 1)
        return Tr::tr("--at-once takes a number of trials.");
    return {};
}

Result<> changeQueue(Invocation &call)
{
    const QString &action = call.operands[1];
    const QString &name = call.operands[2];
    TD_TRY(server, serverOf(call, call.operands[0]));
    if (action == u"front" || action == u"back") {
        TD_TRY(run, findRun(*server, name, call.context));
        TD_CHECK(moveInQueue(*server, run, action == u"front" ? QueueEnd::Front : QueueEnd::Back,
                             call.context));
    } else if (action == u"pause" || action == u"resume" || action == u"cancel") {
        TD_TRY(trials, listRuns(*server, call.context));
        trials.removeIf([&name](const Run &run) {
            return !run.record.trial ||
                   (run.record.trial->sweepName != name && run.record.trial->wholeSweep() != name);
        });
        if (trials.isEmpty()) {
            return Error{ErrorCode::NotFound,
                         Tr::tr("You have no sweep “%1” on %2.").arg(name, server->name()),
                         Tr::tr("Its name is that of its trials, without their number.")};
        }
        TD_CHECK(action == u"cancel" ? cancelTrials(*server, trials, call.context)
                                     : (action == u"pause" ? pauseSweep : resumeSweep)(
                                           *server, trials.first(), call.context));
    } else {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("“%1” is not a value of “%2”.").arg(action, u"ACTION"_s),
                     Tr::tr("Use one of: %1.").arg(u"pause, resume, cancel, front, back"_s)};
    }
    print(call, {{"name", name}, {"action", action}}, name);
    return {};
}

} // namespace

QList<Subcommand> sweepCommands()
{
    const QList<QCommandLineOption> options{
        {u"name"_s, Tr::tr("Name the sweep."), u"NAME"_s},
        {u"wait"_s, Tr::tr("Wait for the trials, and fail unless all finish.")},
        {u"at-once"_s, Tr::tr("Run at most this many trials at a time on a server."), u"N"_s}};
    return {{u"sweep"_s,
             {u"DIR"_s, u"SERVER"_s},
             Tr::tr("Queue the trials of a project's sweep, and print its name."),
             options + commonLaunchOptions(),
             sweepProject,
             checkSweepOptions},
            {u"queue"_s,
             {u"SERVER"_s, u"ACTION"_s, u"NAME"_s},
             Tr::tr("Change what waits: pause, resume or cancel a sweep, or move a run to the "
                    "front or back."),
             {},
             changeQueue}};
}

} // namespace td::cli
