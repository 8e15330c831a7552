#include "core/sync/Listing.h"

#include "core/base/Text.h"

namespace td {
namespace {

bool staysInside(const QByteArray &path)
{
    return std::ranges::none_of(path.split('/'), [](const QByteArray &part) {
        return part.isEmpty() || part == "." || part == "..";
    });
}

qint64 nanosecondsOf(const QByteArray &time)
{
    constexpr qint64 kPerSecond = 1'000'000'000;
    const QByteArrayList parts = time.split('.');
    const qint64 seconds = std::clamp<qint64>(parts[0].toLongLong(), 0, 9 * kPerSecond);
    return seconds * kPerSecond + parts.value(1).leftJustified(9, '0', true).toUInt();
}

} // namespace

QList<FileEntry> parseListing(const QByteArray &listing)
{
    const QByteArrayList fields = listing.split('\0');
    QList<FileEntry> entries;
    for (qsizetype index = 0; index + 3 < fields.size(); index += 3) {
        const QByteArrayList facts = fields[index].split(' ');
        const qsizetype type = facts[0].size() == 1 ? QByteArray("fdl").indexOf(facts[0]) : -1;
        if (facts.size() != 4 || type < 0 || !staysInside(fields[index + 1]))
            continue;
        const bool isFile = FileEntry::Type(type) == FileEntry::Type::File;
        entries.append({fields[index + 1], FileEntry::Type(type),
                        isFile ? facts[2].toLongLong() : 0, nanosecondsOf(facts[3]),
                        facts[1].toUInt(nullptr, 8), fields[index + 2]});
    }
    std::ranges::sort(entries, {}, &FileEntry::path);
    return entries;
}

Result<QList<FileEntry>> listFiles(Host &host, const QString &folder, const Context &context)
{
    const Command command = Command::script(
        R"(cd -- "$1" || exit 3; find . -ignore_readdir_race -mindepth 1 -printf '%y %m %s %T@\0%P\0%l\0')",
        {folder});
    TD_TRY(exit, host.run(command, context));
    if (exit.ok())
        return parseListing(exit.output);
    if (exit.code == 1 && !exit.output.isEmpty()) {
        context.report->warning(
            {ErrorCode::Failed,
             Tr::tr("Some folders in %1 cannot be read, and are left out.").arg(folder),
             Tr::tr("Check their permissions on %1.").arg(host.name()),
             lastLines(exit.errors, 10)});
        return parseListing(exit.output);
    }
    exit.output.clear();
    return commandFailed(command, exit,
                         Tr::tr("Cannot read the folder %1 on %2.").arg(folder, host.name()),
                         Tr::tr("Check that it exists and that you may read it."));
}

const FileEntry *findEntry(const QList<FileEntry> &listing, const QByteArray &path)
{
    const auto found = std::ranges::lower_bound(listing, path, {}, &FileEntry::path);
    return found != listing.end() && found->path == path ? &*found : nullptr;
}

Result<std::unique_ptr<Process>> startPacking(Host &host, const QString &folder,
                                              const QList<FileEntry> &entries, TarFormat format,
                                              const Context &context)
{
    Command command{"tar", "--create", "--file=-", "--no-unquote", u"--directory="_s + folder};
    command.add({format == TarFormat::Gnu ? "--format=gnu" : "--format=pax"});
    command.add({"--no-recursion", "--hard-dereference", "--null", "--files-from=-"});
    context.report->command(host.name(), command);
    TD_TRY(process, host.start(command, StreamMode::Piped, context));
    for (const FileEntry &entry : entries)
        process->send("./" + entry.path + '\0');
    process->closeInput();
    return std::move(process);
}

qint64 totalSize(const QList<FileEntry> &entries)
{
    qint64 total = 0;
    for (const FileEntry &entry : entries)
        total += entry.size;
    return total;
}

} // namespace td
