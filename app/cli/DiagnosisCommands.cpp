#include "app/cli/DiagnosisCommands.h"

#include "app/cli/Shared.h"
#include "core/diagnosis/Explain.h"
#include "core/diagnosis/Rescue.h"
#include "core/usage/Stacks.h"

namespace td::cli {
namespace {

std::optional<QString> checkExplainUsage(const QCommandLineParser &parser)
{
    const qsizetype operands = parser.positionalArguments().size() - 1;
    const bool isRight = parser.isSet(u"log"_s) ? operands == 0 && !parser.value(u"log"_s).isEmpty()
                                                : operands == 2 && !parser.isSet(u"state"_s);
    if (isRight)
        return {};
    return Tr::tr("The command is: traindock-cli explain SERVER RUN, or traindock-cli explain "
                  "--log FILE [--state FILE]");
}

Result<> explainEnd(Invocation &call)
{
    if (call.operands.isEmpty()) {
        TD_TRY(finding, diagnosis::explainLog(call.parser.value(u"log"_s),
                                              call.parser.value(u"state"_s), call.context));
        print(call, finding.toJson(), finding.toText());
        return {};
    }
    TD_TRY(server, serverOf(call, call.operands[0]));
    TD_TRY(run, findRun(*server, call.operands[1], call.context));
    TD_TRY(explanation, diagnosis::explainRun(*server, run, call.context));
    print(call, explanation.finding.toJson(), explanation.finding.toText());
    if (const auto strays = diagnosis::findStrays(*server, run, call.context);
        strays && strays->needRescue()) {
        call.context.report->warning(
            {ErrorCode::Failed,
             Tr::tr("The run saved %1 outside its outputs folder.")
                 .arg(strays->items.first().describe()),
             Tr::tr("Once it has ended, keep that with: %1")
                 .arg(Command{"traindock-cli", "rescue"}.addAll(call.operands).toShell())});
    }
    return {};
}

Result<> rescueFiles(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[0]));
    TD_TRY(run, findRun(*server, call.operands[1], call.context));
    const auto action =
        call.parser.isSet(u"dry-run"_s) ? diagnosis::findStrays : diagnosis::rescueStrays;
    TD_TRY(strays, action(*server, run, call.context, diagnosis::StrayScope::Notable));
    Json files = Json::array();
    QStringList lines;
    for (const diagnosis::Stray &stray : strays.items) {
        files.push_back(
            {{"path", stray.path}, {"size", stray.isSizeExact ? Json(stray.size) : Json()}});
        lines.append(stray.describe());
    }
    if (strays.items.isEmpty())
        lines.append(Tr::tr("The run saved no checkpoints or big files outside its outputs."));
    if (strays.unmeasured > 0)
        printNote(Tr::tr("New files whose size is not known: %1").arg(strays.unmeasured));
    const QString folder = run.outputsFolder() + u'/' + strays.rescuedTo;
    if (!strays.rescuedTo.isEmpty())
        lines.append(Tr::tr("Copied into %1").arg(folder));
    print(call, {{"files", files}, {"folder", strays.rescuedTo.isEmpty() ? Json() : Json(folder)}},
          lines.join(u'\n'));
    return {};
}

Result<> showStacks(Invocation &call, const RunRef &subject)
{
    TD_TRY(processes, readStacks(partsOf(call, subject), call.context));
    Json json = Json::array();
    for (const PythonProcess &process : std::as_const(processes)) {
        json.push_back({{"host", process.host},
                        {"pid", process.pid},
                        {"rank", process.rank ? Json(*process.rank) : Json()},
                        {"command", process.command},
                        {"stacks", process.stacks.isEmpty() ? Json() : Json(process.stacks)}});
    }
    print(call, json, describeStacks(processes));
    return {};
}

} // namespace

QList<Subcommand> diagnosisCommands()
{
    const QString file = u"FILE"_s;
    return {{u"explain"_s,
             {u"[SERVER]"_s, u"[RUN]"_s},
             Tr::tr("Say why a run ended, and what to do."),
             {{u"log"_s, Tr::tr("Explain this log instead of a run."), file},
              {u"state"_s, Tr::tr("What “docker inspect” says of that log's container."), file}},
             explainEnd,
             checkExplainUsage},
            {u"stacks"_s,
             {u"SERVER"_s, u"RUN"_s},
             Tr::tr("Show where each Python process of a run is, without stopping it."),
             {},
             onRun(showStacks)},
            {u"rescue"_s,
             {u"SERVER"_s, u"RUN"_s},
             Tr::tr("Copy checkpoints from elsewhere in the container to the outputs."),
             {{u"dry-run"_s, Tr::tr("Only list them.")}},
             rescueFiles}};
}

} // namespace td::cli
