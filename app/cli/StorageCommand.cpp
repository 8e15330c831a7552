#include "app/cli/StorageCommand.h"

#include "app/cli/Shared.h"
#include "core/base/Units.h"
#include "core/storage/Storage.h"

namespace td::cli {
namespace {

Result<> showStorage(Invocation &call)
{
    TD_TRY(server, serverOf(call, call.operands[0]));
    TD_TRY(settings, SettingsStore().load(*call.context.report));
    TD_TRY(storage, surveyStorage({server, settings}, [](const Storage &) {}, call.context));
    Json items = Json::array();
    QList<QStringList> rows{{Tr::tr("KIND"), Tr::tr("NAME"), Tr::tr("SIZE"), Tr::tr("STATE")}};
    for (const StorageItem &item : std::as_const(storage.items)) {
        items.push_back({{"kind", kStorageKindNames.name(item.kind)},
                         {"name", item.name},
                         {"bytes", item.bytes},
                         {"state", kSafetyNames.name(item.safety)},
                         {"filesOnlyThere", item.onlyThere.files},
                         {"bytesOnlyThere", item.onlyThere.bytes}});
        rows.append({item.kindTitle(), item.name, formatBytes(item.bytes), item.safetyText()});
    }
    print(call,
          {{"diskBytes", storage.diskBytes}, {"freeBytes", storage.freeBytes}, {"items", items}},
          tableText(rows) + u'\n' +
              Tr::tr("%1 of %2 is free.")
                  .arg(formatBytes(storage.freeBytes), formatBytes(storage.diskBytes)));
    return {};
}

} // namespace

Subcommand storageCommand()
{
    return {u"storage"_s,
            {u"SERVER"_s},
            Tr::tr("Show what takes space on a server, and what exists only there."),
            {},
            showStorage};
}

} // namespace td::cli
