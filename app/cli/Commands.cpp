#include "app/cli/Commands.h"

#include "app/cli/CodeCommands.h"
#include "app/cli/DiagnosisCommands.h"
#include "app/cli/DoctorCommand.h"
#include "app/cli/FileCommands.h"
#include "app/cli/GpuCommands.h"
#include "app/cli/ImageTestCommands.h"
#include "app/cli/LiveCommand.h"
#include "app/cli/ProjectCommands.h"
#include "app/cli/ResultCommands.h"
#include "app/cli/RunCommands.h"
#include "app/cli/Shared.h"
#include "app/cli/SweepCommands.h"
#include "app/cli/TableCommand.h"
#include "core/ship/ImageFile.h"
#include "core/ship/Ship.h"

#include <QCommandLineParser>
#include <QDir>

namespace td::cli {
namespace {

Json shipmentToJson(const Shipment &shipment)
{
    return {{"image", shipment.name},
            {"id", shipment.image.id},
            {"size", shipment.image.size},
            {"bytesSent", shipment.bytesSent}};
}

Result<> ship(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[1]));
    auto shipped = shipImage(*Machine::local(), *server, call.operands[0], call.context);
    if (!shipped && QFileInfo(call.operands[0]).isFile())
        shipped.error().remedy =
            Tr::tr("To ship a saved file, use: traindock-cli load FILE SERVER");
    TD_TRY(shipment, shipped);
    print(call, shipmentToJson(shipment), shipment.name);
    return {};
}

Result<> save(Invocation &call)
{
    const QString path = QFileInfo(call.operands[1]).absoluteFilePath();
    TD_TRY(docker, Machine::local()->docker(call.context));
    TD_TRY(size, saveImage(docker, call.operands[0], path, call.context));
    print(call, {{"image", call.operands[0]}, {"file", path}, {"size", size}}, path);
    return {};
}

Result<> load(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[1]));
    TD_TRY(shipments, shipFile(call.operands[0], *server, call.context));
    Json json = Json::array();
    QStringList names;
    for (const Shipment &shipment : shipments) {
        call.context.report->status(shipment.summary(server->name()));
        json.push_back(shipmentToJson(shipment));
        names.append(shipment.name);
    }
    print(call, json, names.join(u'\n'));
    return {};
}

} // namespace

QList<Subcommand> subcommands()
{
    const QString server = u"SERVER"_s;
    const QList<Subcommand> transfers{
        {u"ship"_s, {u"IMAGE"_s, server}, Tr::tr("Transfer an image."), {}, ship},
        {u"save"_s,
         {u"IMAGE"_s, u"FILE"_s},
         Tr::tr("Save an image as a .tar or .tar.gz."),
         {},
         save},
        {u"load"_s, {u"FILE"_s, server}, Tr::tr("Transfer the images in such a file."), {}, load},
        fetchCommand(),
        pushCommand(),
    };
    return runCommands() + QList{liveCommand()} + sweepCommands() + QList{tableCommand()} +
           resultCommands() + codeCommands() + QList{doctorCommand()} + diagnosisCommands() +
           transfers + gpuCommands() + imageTestCommands() + projectCommands();
}

} // namespace td::cli
