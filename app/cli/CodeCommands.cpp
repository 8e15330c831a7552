#include "app/cli/CodeCommands.h"

#include "app/cli/Shared.h"
#include "core/launch/Bake.h"
#include "core/run/RunCode.h"

#include <QFileInfo>

namespace td::cli {
namespace {

Result<> restoreCode(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[0]));
    TD_TRY(run, findRunByFolder(*server, call.operands[1], call.context));
    const QString folder = QFileInfo(call.operands[2]).absoluteFilePath();
    TD_TRY(snapshot, restoreRunCode(*server, run, folder, call.context));
    print(call,
          {{"destination", folder},
           {"snapshot", snapshot.id()},
           {"files", snapshot.fileCount()},
           {"bytes", snapshot.bytes()},
           {"git", recordToJson(run.record)["git"]}},
          Tr::tr("The code of %1 is in %2.").arg(run.record.name, folder));
    return {};
}

Result<> bake(Invocation &call, const RunRef &own)
{
    const QString file =
        call.operands.size() > 2 ? QFileInfo(call.operands[2]).absoluteFilePath() : QString();
    TD_TRY(image, bakeRun(*own.machine, own.run, file, call.context));
    print(call, {{"image", image}, {"file", file.isEmpty() ? Json() : Json(file)}}, image);
    return {};
}

} // namespace

QList<Subcommand> codeCommands()
{
    return {{u"code"_s,
             {u"SERVER"_s, u"RUN"_s, u"DEST"_s},
             Tr::tr("Write the code that ran into DEST."),
             {},
             restoreCode},
            {u"bake"_s,
             {u"SERVER"_s, u"RUN"_s, u"[FILE]"_s},
             Tr::tr("Make one image of a run's environment and code, and save it as FILE."),
             {},
             onRun(bake)}};
}

} // namespace td::cli
