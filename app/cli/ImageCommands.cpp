#include "app/cli/ImageCommands.h"

#include "app/cli/Shared.h"
#include "core/frameworks/ImageTest.h"
#include "core/ship/ImageFile.h"
#include "core/ship/Ship.h"

#include <QFileInfo>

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

Result<> testImage(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[1]));
    TD_TRY(report, tryImage(*Machine::local(), *server, call.operands[0], call.context));
    Json frameworks = Json::array();
    for (const FrameworkReport &framework : report.frameworks) {
        frameworks.push_back({{"name", framework.name},
                              {"version", framework.version},
                              {"outcome", kTestOutcomeNames.name(framework.outcome)},
                              {"device", framework.device}});
    }
    const QString verdict = report.verdict(server->name());
    if (!wantsJson(call) && !report.output.isEmpty())
        printNote(report.output);
    print(call,
          {{"outcome", kTestOutcomeNames.name(report.outcome())},
           {"verdict", verdict},
           {"remedy", report.remedy()},
           {"gpus", report.gpus},
           {"frameworks", frameworks},
           {"output", report.output}},
          (verdict + u'\n' + report.remedy()).trimmed());
    call.succeeded = report.outcome() == TestOutcome::Gpu;
    return {};
}

} // namespace

QList<Subcommand> imageCommands()
{
    const QString server = u"SERVER"_s;
    return {
        {u"ship"_s, {u"IMAGE"_s, server}, Tr::tr("Transfer an image."), {}, ship},
        {u"save"_s,
         {u"IMAGE"_s, u"FILE"_s},
         Tr::tr("Save an image as a .tar or .tar.gz."),
         {},
         save},
        {u"load"_s, {u"FILE"_s, server}, Tr::tr("Transfer the images in such a file."), {}, load},
        {u"test-image"_s,
         {u"IMAGE"_s, server},
         Tr::tr("Test whether the image computes on a GPU there."),
         {},
         testImage},
    };
}

} // namespace td::cli
