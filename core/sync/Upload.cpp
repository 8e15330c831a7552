#include "core/sync/Upload.h"

#include "core/host/LocalHost.h"

namespace td {
namespace {

// Unpacks beside the folder and links the files in afterwards, so no partial file gets its name.
constexpr const char *kUnpack = R"(stage=$(mktemp -d "$1.incoming.XXXXXX") || exit
trap 'chmod -R u+w "$stage"; rm -rf "$stage"' EXIT; trap 'exit 1' HUP PIPE TERM
tar --extract --file=- --no-same-owner --warning=no-timestamp --directory="$stage" &&
chmod -R u+w "$stage" && cp -alf --remove-destination "$stage/." "$1/")";

bool isSame(const FileEntry &here, const FileEntry *there)
{
    return there && there->type == here.type && there->size == here.size &&
           there->linkTarget == here.linkTarget &&
           (here.type != FileEntry::Type::File || there->modifiedNs == here.modifiedNs);
}

} // namespace

Result<qint64> upload(const QString &localFolder, Host &host, const QString &folder,
                      const Context &context)
{
    const QString failure = Tr::tr("Cannot upload %1 to %2.").arg(localFolder, host.name());
    const QString remedy = Tr::tr("Check the free space and permissions of %1 there.").arg(folder);
    LocalHost desktop;
    TD_TRY(here, listFiles(desktop, localFolder, context));
    const Command makeFolder{"mkdir", "-p", "--", folder};
    TD_TRY(made, host.run(makeFolder, context));
    if (!made.ok())
        return commandFailed(makeFolder, made, failure, remedy);
    TD_TRY(there, listFiles(host, folder, context));

    here.removeIf(
        [&](const FileEntry &entry) { return isSame(entry, findEntry(there, entry.path)); });
    if (here.isEmpty())
        return 0;

    context.report->status(Tr::tr("Uploading %1 to %2…").arg(localFolder, host.name()));
    const Command unpack = Command::script(kUnpack, {folder});
    TD_TRY(source, startPacking(desktop, localFolder, here, TarFormat::Pax, context));
    context.report->command(host.name(), unpack);
    TD_TRY(sink, host.start(unpack, StreamMode::Piped, context));
    TD_TRY(ends, pipe(*source, *sink, totalSize(here), context));
    if (!ends.source.ok()) {
        return commandFailed({"tar", "--create"}, ends.source, failure,
                             Tr::tr("Check that its files can be read and are not being changed."));
    }
    if (!ends.sink.ok())
        return commandFailed(unpack, ends.sink, failure, remedy);
    return totalSize(here);
}

} // namespace td
