#include "app/cli/DeleteCommand.h"

#include "app/cli/Shared.h"
#include "core/diagnosis/Rescue.h"
#include "core/run/RunActions.h"
#include "core/storage/Removal.h"

#include <QDir>

#include <unistd.h>

namespace td::cli {
namespace {

/// A line for each thing that deleting the run would take away.
Result<QStringList> describeLosses(const Invocation &call, const QList<RunRef> &parts)
{
    constexpr qsizetype kMostNamed = 20;
    if (parts.first().run.record.adopted)
        return QStringList{
            Tr::tr("Its dashboard and its entry. The container and its files stay.")};
    TD_TRY(settings, SettingsStore().load(*call.context.report));
    QStringList lines;
    for (const auto &[machine, run] : parts) {
        if (run.isAlive())
            lines.append(Tr::tr("The training on %1, which would be killed with no time to save.")
                             .arg(machine->name()));
        lines.append(Tr::tr("The log and the folder %1 on %2.").arg(run.folder, machine->name()));
        TD_TRY(strays,
               diagnosis::findStrays(*machine, run, call.context, diagnosis::StrayScope::All));
        for (const diagnosis::Stray &stray :
             strays.needRescue() ? strays.items.mid(0, kMostNamed) : QList<diagnosis::Stray>())
            lines.append(Tr::tr("%1, which is not among the outputs.").arg(stray.describe()));
        TD_TRY(loss, findLoss(settings, {machine, run}, call.context));
        if (!loss.outputs.isEmpty())
            lines.append(Tr::tr("Outputs with no copy on this computer: %1.")
                             .arg(countFiles(loss.outputs).toText()));
        lines += describeOutputs(loss.outputs, kMostNamed);
        if (loss.doubt)
            lines.append(Tr::tr("There may be more. %1").arg(loss.doubt->message));
    }
    return lines;
}

Result<> confirmDeletion(const Invocation &call, const QList<RunRef> &parts)
{
    const QString &name = parts.first().run.record.name;
    TD_TRY(losses, describeLosses(call, parts));
    if (::isatty(STDIN_FILENO) == 0) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("%1 was not deleted. This is what would be lost:").arg(name),
                     Tr::tr("Add --download DEST to bring it here first, or --yes to lose it."),
                     losses.join(u'\n')};
    }
    printError(Tr::tr("warning"),
               {ErrorCode::Warning, Tr::tr("This is what would be lost:"), {}, losses.join(u'\n')});
    const auto answer = call.context.prompter->askSecret(
        {Tr::tr("Delete %1 (yes/no)?").arg(name), {}, SecretKind::Visible}, call.context.stop);
    return answer && answer->text.trimmed().toLower() == u"yes" ? Result<>() : Error::cancelled();
}

Result<> downloadParts(const Invocation &call, const QList<RunRef> &parts)
{
    TD_TRY(settings, SettingsStore().load(*call.context.report));
    const QDir folder(call.parser.value(u"download"_s));
    for (const RunRef &part : parts) {
        TD_CHECK(downloadEverything(
            settings, part, parts.size() == 1 ? folder.path() : folder.filePath(part.run.record.id),
            call.context));
    }
    return {};
}

Result<> deleteNamedRun(Invocation &call, const RunRef &own)
{
    if (!own.run.isOwn)
        return readOnly(own.run);
    const QList<RunRef> parts = partsOf(call, own);
    if (call.parser.isSet(u"download"_s))
        TD_CHECK(downloadParts(call, parts));
    else if (!call.parser.isSet(u"yes"_s))
        TD_CHECK(confirmDeletion(call, parts));
    TD_CHECK(deleteRuns(parts, call.context));
    print(call, {{"id", own.run.record.id}, {"name", own.run.record.name}, {"deleted", true}},
          Tr::tr("Deleted %1.").arg(own.run.record.name));
    return {};
}

} // namespace

Subcommand deleteCommand()
{
    return {
        u"delete"_s,
        {u"SERVER"_s, u"RUN"_s},
        Tr::tr("Delete a run, with its log and its outputs."),
        {{u"yes"_s, Tr::tr("Do not ask.")},
         {u"download"_s, Tr::tr("First bring all its files and its log into DEST."), u"DEST"_s}},
        onRun(deleteNamedRun)};
}

} // namespace td::cli
