#include "app/cli/FileCommands.h"

#include "app/cli/Shared.h"
#include "core/run/RunActions.h"
#include "core/run/RunOutputs.h"

namespace td::cli {
namespace {

Extras extrasOf(const Invocation &call)
{
    return call.parser.isSet(u"delete"_s) ? Extras::Delete : Extras::Keep;
}

Result<> printTransfer(Invocation &call, const Result<SyncReport> &outcome)
{
    TD_CHECK(outcome);
    const SyncReport &report = *outcome;
    Json skipped = Json::array();
    for (const Error &problem : report.skipped) {
        call.context.report->warning(problem);
        skipped.push_back(problem.message);
    }
    call.succeeded = report.skipped.isEmpty();
    print(call,
          {{"destination", report.destination},
           {"copied", report.copied},
           {"unchanged", report.unchanged},
           {"deleted", report.deleted},
           {"bytes", report.bytes},
           {"bytesMoved", report.bytesMoved},
           {"skipped", skipped}},
          report.summary(report.destination));
    return {};
}

Result<> fetch(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[0]));
    TD_TRY(run, findRunByFolder(*server, call.operands[1], call.context));
    TD_CHECK(reclaimOutputs(*server, run, call.context));
    return printTransfer(
        call,
        downloadResults(server->host(), run,
                        {.localFolder = call.operands[2], .extras = extrasOf(call)}, call.context));
}

Result<> push(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[1]));
    const SyncRequest request{
        Direction::Up, call.operands[0], call.operands[2].toUtf8(), {}, extrasOf(call)};
    return printTransfer(call, syncFolders(server->host(), request, call.context));
}

} // namespace

Subcommand fetchCommand()
{
    return {u"fetch"_s,
            {u"SERVER"_s, u"RUN"_s, u"DEST"_s},
            Tr::tr("Copy a run's outputs into DEST."),
            {{u"delete"_s, Tr::tr("Delete what only DEST has.")}},
            fetch};
}

Subcommand pushCommand()
{
    return {u"push"_s,
            {u"DIR"_s, u"SERVER"_s, u"PATH"_s},
            Tr::tr("Copy the contents of DIR into PATH on the server."),
            {{u"delete"_s, Tr::tr("Delete what only PATH has.")}},
            push};
}

} // namespace td::cli
