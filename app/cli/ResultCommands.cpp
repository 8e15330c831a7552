#include "app/cli/ResultCommands.h"

#include "app/cli/Shared.h"
#include "core/metrics/Metrics.h"
#include "core/results/Keep.h"
#include "core/share/Share.h"

namespace td::cli {
namespace {

Result<> share(Invocation &call, const RunRef &own)
{
    std::optional<SshAddress> address;
    if (!own.machine->host().isLocal()) {
        TD_TRY(settings, SettingsStore().load(*call.context.report));
        TD_TRY(server, settings.resolve(call.operands[0]));
        address = server.address;
    }
    const FileSharing files = call.parser.isSet(u"no-files"_s) ? FileSharing::Off
                              : call.parser.isSet(u"files"_s)  ? FileSharing::On
                                                               : FileSharing::Unchanged;
    TD_TRY(link, shareRun(*own.machine, address, call.parser.value(u"ssh-config"_s), own.run,
                          call.context, files));
    const QString ssh = link.sshCommand().toShell();
    print(call,
          {{"link", link.toText()},
           {"ssh", ssh},
           {"port", link.port},
           {"filesPort", link.filesPort == 0 ? Json() : Json(link.filesPort)}},
          link.toText() + u'\n' + ssh);
    return {};
}

Result<> metrics(Invocation &call, const RunRef &own)
{
    RunMetrics read = cachedMetrics(own.run);
    TD_CHECK(refreshMetrics(own.machine->host(), own.run, read, call.context));
    Json json = Json::array();
    QList<QStringList> rows{{Tr::tr("NAME"), Tr::tr("STEP"), Tr::tr("VALUE")}};
    for (const auto &[key, series] : read.scalars.series.asKeyValueRange()) {
        Json points = Json::array();
        for (const Point &point : series.points)
            points.push_back(Json::array({point.step, point.value}));
        json.push_back({{"folder", key.folder}, {"tag", key.tag}, {"points", points}});
    }
    for (const auto &[name, tag, series] : curvesOf(read.scalars))
        rows.append({name, QString::number(series.points.last().step),
                     formatScalar(series.points.last().value)});
    if (json.empty())
        printNote(explainNoCurves(own.run, read).toText());
    print(call, json, tableText(rows));
    return {};
}

std::optional<QString> checkKeepOptions(const QCommandLineParser &parser)
{
    const int newest = parser.value(u"newest"_s).toInt();
    if (parser.isSet(u"newest"_s) && (newest < 1 || newest > kMostNewest))
        return Tr::tr("--newest takes a number from 1 to %1.").arg(kMostNewest);
    if (parser.isSet(u"lowest"_s) && parser.isSet(u"highest"_s))
        return Tr::tr("Give either --lowest or --highest.");
    const double seconds = parser.value(u"every"_s).toDouble();
    if (!parser.isSet(u"every"_s) || (seconds >= 0.1 && seconds <= 86400))
        return {};
    return Tr::tr("--every takes a number of seconds from 0.1 to 86400.");
}

Result<> keep(Invocation &call, const RunRef &own)
{
    KeepRequest request{call.operands[2], call.parser.values(u"pattern"_s),
                        call.parser.isSet(u"at-end"_s) ? KeepWhen::AtTheEnd
                                                       : KeepWhen::AsTheyAppear};
    if (call.parser.isSet(u"every"_s))
        request.pace = Milliseconds(qRound(call.parser.value(u"every"_s).toDouble() * 1000));
    const bool isLowestBest = call.parser.isSet(u"lowest"_s);
    request.retention = {call.parser.value(u"newest"_s).toInt(),
                         call.parser.value(isLowestBest ? u"lowest"_s : u"highest"_s),
                         isLowestBest};
    const auto announce = [&call](const QStringList &paths) {
        for (const QString &path : paths)
            printResult(wantsJson(call) ? QString::fromStdString(Json{{"arrived", path}}.dump())
                                        : path);
    };
    TD_TRY(left, keepCopies(own, request, announce, call.context));
    if (!left.isEmpty()) {
        call.context.report->warning(
            {ErrorCode::Warning, Tr::tr("Left on the server: %1.").arg(countFiles(left).toText()),
             Tr::tr("The fetch command brings everything."),
             describeOutputs(left, 10).join(u'\n')});
    }
    return {};
}

} // namespace

QList<Subcommand> resultCommands()
{
    const QStringList operands{u"SERVER"_s, u"RUN"_s};
    return {
        {u"share"_s,
         operands,
         Tr::tr("Print a link to a run's dashboard, and the ssh line."),
         {{u"files"_s, Tr::tr("Share its curves and files too, read-only.")},
          {u"no-files"_s, Tr::tr("Stop sharing its curves and files.")}},
         onRun(share)},
        {u"metrics"_s, operands, Tr::tr("Print a run's latest scalars."), {}, onRun(metrics)},
        {u"keep"_s,
         operands + QStringList{u"DEST"_s},
         Tr::tr("Copy checkpoints into DEST until the run has ended."),
         {{u"pattern"_s, Tr::tr("Copy what matches this instead; may be repeated."), u"GLOB"_s},
          {u"newest"_s, Tr::tr("Keep only the newest N checkpoints in DEST."), u"N"_s},
          {u"lowest"_s, Tr::tr("Keep the checkpoint at which this curve is lowest."), u"CURVE"_s},
          {u"highest"_s, Tr::tr("Keep the checkpoint at which this curve is highest."), u"CURVE"_s},
          {u"at-end"_s, Tr::tr("Copy nothing before the end.")},
          {u"every"_s, Tr::tr("Look this often; the default is 5."), u"SECONDS"_s}},
         onRun(keep),
         checkKeepOptions},
    };
}

} // namespace td::cli
