#include "app/cli/FileCommands.h"

#include "app/cli/Shared.h"
#include "core/base/Text.h"
#include "core/results/CopyRecord.h"
#include "core/results/DownloadOutputs.h"

namespace td::cli {
namespace {

Extras extrasOf(const Invocation &call)
{
    return call.parser.isSet(u"delete"_s) ? Extras::Delete : Extras::Keep;
}

bool isDryRun(const Invocation &call)
{
    return call.parser.isSet(u"dry-run"_s);
}

void printRehearsal(const Invocation &call, const SyncReport &report, const Json &skipped)
{
    QStringList lines;
    const auto list = [&lines](const QSet<QByteArray> &paths, const QString &line) {
        QByteArrayList sorted = paths.values();
        std::ranges::sort(sorted);
        Json json = Json::array();
        for (const QByteArray &path : std::as_const(sorted)) {
            json.push_back(QString::fromUtf8(path));
            lines.append(line.arg(withoutControls(QString::fromUtf8(path)).replace(u'\n', u' ')));
        }
        return json;
    };
    const Json json{{"destination", report.destination},
                    {"wouldCopy", list(report.copiedPaths, Tr::tr("Would copy %1"))},
                    {"wouldDelete", list(report.deletedPaths, Tr::tr("Would delete %1"))},
                    {"skipped", skipped}};
    print(call, json,
          lines.isEmpty() ? Tr::tr("%1 is up to date.").arg(report.destination)
                          : lines.join(u'\n'));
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
    if (isDryRun(call)) {
        printRehearsal(call, report, skipped);
        return {};
    }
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

Result<QString> runRootToProtect(const Invocation &call, Machine &server)
{
    if (extrasOf(call) == Extras::Keep)
        return QString();
    TD_TRY(account, server.account(call.context));
    return account.runRoot;
}

QCommandLineOption dryRunOption()
{
    return {u"dry-run"_s, Tr::tr("List what would be copied and deleted, and do neither.")};
}

Result<> fetch(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[0]));
    TD_TRY(run, findRunByFolder(*server, call.operands[1], call.context));
    TD_TRY(runRoot, server->host().isLocal() ? runRootToProtect(call, *server) : QString());
    RunResults source({server, run});
    const Result<SyncReport> report =
        downloadOutputs(source,
                        {.folder = call.operands[2],
                         .extras = extrasOf(call),
                         .takesIncomplete = call.parser.isSet(u"incomplete"_s),
                         .isDryRun = isDryRun(call),
                         .runRoot = runRoot},
                        call.context);
    // If the copies cannot be noted, a later delete merely warns about files that are safe here.
    if (report && !isDryRun(call))
        std::ignore = noteCopies(run, call.operands[2]);
    return printTransfer(call, report);
}

Result<> push(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[1]));
    TD_TRY(runRoot, runRootToProtect(call, *server));
    const SyncRequest request{.localFolder = call.operands[0],
                              .hostFolder = call.operands[2].toUtf8(),
                              .extras = extrasOf(call),
                              .runRoot = runRoot,
                              .isDryRun = isDryRun(call)};
    return printTransfer(call, syncFolders(server->host(), request, call.context));
}

} // namespace

Subcommand fetchCommand()
{
    return {u"fetch"_s,
            {u"SERVER"_s, u"RUN"_s, u"DEST"_s},
            Tr::tr("Copy a run's outputs into DEST."),
            {{u"delete"_s, Tr::tr("Delete what only DEST has.")},
             dryRunOption(),
             {u"incomplete"_s, Tr::tr("Copy checkpoints that look unfinished too.")}},
            fetch};
}

Subcommand pushCommand()
{
    return {u"push"_s,
            {u"DIR"_s, u"SERVER"_s, u"PATH"_s},
            Tr::tr("Copy the contents of DIR into PATH on the server."),
            {{u"delete"_s, Tr::tr("Delete what only PATH has.")}, dryRunOption()},
            push};
}

} // namespace td::cli
