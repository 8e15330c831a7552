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
    TD_TRY(link, shareRun(*own.machine, address, call.parser.value(u"ssh-config"_s), own.run,
                          call.context));
    const QString ssh = link.sshCommand().toShell();
    print(call, {{"link", link.toText()}, {"ssh", ssh}, {"port", link.port}},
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
        for (const auto &[step, value] : series.points)
            points.push_back(Json::array({step, value}));
        json.push_back({{"folder", key.folder}, {"tag", key.tag}, {"points", points}});
        const Point last = series.points.last();
        rows.append(
            {read.scalars.nameOf(key), QString::number(last.step), formatScalar(last.value)});
    }
    print(call, json, tableText(rows));
    return {};
}

std::optional<QString> checkKeepOptions(const QCommandLineParser &parser)
{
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
    const auto announce = [&call](const QStringList &paths) {
        for (const QString &path : paths)
            printResult(wantsJson(call) ? QString::fromStdString(Json{{"arrived", path}}.dump())
                                        : path);
    };
    return keepCopies(*own.machine, own.run, request, announce, call.context);
}

} // namespace

QList<Subcommand> resultCommands()
{
    const QStringList operands{u"SERVER"_s, u"RUN"_s};
    return {
        {u"share"_s,
         operands,
         Tr::tr("Print a link to a run's dashboard, and the ssh line."),
         {},
         onRun(share)},
        {u"metrics"_s, operands, Tr::tr("Print a run's latest scalars."), {}, onRun(metrics)},
        {u"keep"_s,
         operands + QStringList{u"DEST"_s},
         Tr::tr("Copy checkpoints into DEST until the run has ended."),
         {{u"pattern"_s, Tr::tr("Copy what matches this instead; may be repeated."), u"GLOB"_s},
          {u"at-end"_s, Tr::tr("Copy nothing before the end.")},
          {u"every"_s, Tr::tr("Look this often; the default is 5."), u"SECONDS"_s}},
         onRun(keep),
         checkKeepOptions},
    };
}

} // namespace td::cli
