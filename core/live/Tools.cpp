#include "core/live/Tools.h"

#include "core/base/Text.h"
#include "core/launch/ImageCleanup.h"
#include "core/machine/Machine.h"
#include "core/run/RunShell.h"
#include "core/settings/Settings.h"
#include "core/ship/Mirrors.h"
#include "core/ship/Ship.h"

namespace td::live {
namespace {

const QString kFolderInLayer = u"/opt/traindock-tool"_s;

// The agent looks for this below a folder of the tool's name.
constexpr const char *kPackages = "packages";

Command installCommand(Tool tool, const QString &folder)
{
    return Command::script(Script::load("live-install"),
                           {folder + u'/' + QLatin1StringView(kPackages),
                            tool == Tool::Jupyter ? "jupyterlab" : "debugpy"});
}

QString layerName(Tool tool, const RunRecord &record)
{
    const QString inputs = record.imageFingerprint + installCommand(tool, kFolderInLayer).toShell();
    return u"traindock/%1-%2:%3"_s.arg(slug(record.project, u"project"_s), kToolNames.name(tool),
                                       sha256Hex(inputs.toUtf8()).left(12));
}

Error notInstalled(Tool tool, const QString &where, const QString &detail)
{
    return {
        ErrorCode::Failed, Tr::tr("%1 could not be installed on %2.").arg(toolTitle(tool), where),
        Tr::tr(
            "That takes pip, and the internet or a mirror from the preferences. You can also add "
            "it to the project's dependencies."),
        detail};
}

/// The names under which an engine may have the Live's image. Its reference may be only an ID.
Result<QStringList> imageNames(const RunRef &live, const Context &context)
{
    const QString &reference = live.run.record.imageReference;
    TD_TRY(runtime, live.machine->runtime(context));
    TD_TRY(image, runtime->findImage(reference, context));
    return image.value_or(Image()).tags << reference;
}

/// False if that machine has no engine with the Live's image.
Result<bool> buildLayer(Tool tool, const RunRef &live, Machine &builder, const Context &context)
{
    const RunRecord &record = live.run.record;
    const Result<Docker> docker = builder.docker(context);
    TD_CHECK(context.checkStop());
    TD_TRY(names, docker ? imageNames(live, context) : QStringList());
    std::optional<Image> image;
    const auto base = std::ranges::find_if(names, [&](const QString &name) {
        image = docker->findImage(name, context).value_or(std::nullopt);
        return image && image->fingerprint == record.imageFingerprint;
    });
    if (base == names.end() || !image)
        return false;
    context.report->status(Tr::tr("Building a layer with %1…").arg(toolTitle(tool)));
    const Json words =
        commandInImage(*image, installCommand(tool, kFolderInLayer)).command.arguments();
    const QByteArray recipe = "FROM " + base->toUtf8() + "\nUSER 0\nRUN " +
                              QByteArray::fromStdString(words.dump()) + '\n';
    const QString name = layerName(tool, record);
    const Result<> built = docker->buildText(
        withMirrors(recipe, SettingsStore().preferences().mirrors), name, context);
    TD_CHECK(context.checkStop());
    if (!built)
        return notInstalled(tool, builder.name(), built.error().toText());
    noteOwnImage(name);
    return true;
}

Result<> installInside(Tool tool, const RunRef &live, const Context &context)
{
    const Run &run = live.run;
    context.report->status(
        Tr::tr("Installing %1 on %2…").arg(toolTitle(tool), live.machine->name()));
    TD_TRY(exit, finishProcess(startInRun(*live.machine, run,
                                          installCommand(tool, run.stateFolderInside() + u'/' +
                                                                   kToolNames.name(tool)),
                                          StreamMode::Merged, context),
                               context));
    return exit.ok() ? Result<>()
                     : notInstalled(tool, live.machine->name(), lastLines(exit.output, 15));
}

} // namespace

QString toolTitle(Tool tool)
{
    return tool == Tool::Jupyter ? u"JupyterLab"_s : u"debugpy"_s;
}

Result<bool> addKnownTool(Tool tool, const RunRef &live, const Context &context)
{
    TD_TRY(runtime, live.machine->runtime(context));
    if (runtime->engine().isHost())
        return false;
    TD_TRY(image, runtime->findImage(layerName(tool, live.run.record), context));
    if (!image)
        return false;
    context.report->status(Tr::tr("Putting %1 into Live…").arg(toolTitle(tool)));
    TD_CHECK(runtime->copyFromImage({image->id, kFolderInLayer, {kPackages}},
                                    live.run.stateFolder() + u'/' + kToolNames.name(tool),
                                    live.run.folder + u"/tool-"_s + randomHex(8), context));
    return true;
}

Result<> addTool(Tool tool, const RunRef &live, Machine &desktop, const Context &context)
{
    const RunRecord &record = live.run.record;
    Machine &server = *live.machine;
    if (record.runtime == RuntimeKind::Host)
        return installInside(tool, live, context);
    TD_TRY(isHere, buildLayer(tool, live, desktop, context));
    if (isHere && !server.host().isLocal())
        TD_CHECK(shipImage(desktop, server, layerName(tool, record), context));
    else if (!isHere)
        TD_CHECK(buildLayer(tool, live, server, context));
    TD_TRY(isAdded, addKnownTool(tool, live, context));
    return isAdded ? Result<>() : installInside(tool, live, context);
}

} // namespace td::live
