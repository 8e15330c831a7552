#include "core/sync/TimeGrain.h"

#include "core/sync/OpenFolder.h"
#include "core/sync/Plan.h"

namespace td {

Result<> unmaskEarlierVersions(const Listing &sources, Listing &copies, Host &host,
                               const QByteArray &folder, const Context &context)
{
    QList<std::pair<qsizetype, qint64>> doubtful; // The place of each, and the time that it lacks.
    for (qsizetype index = 0; index < copies.size(); ++index) {
        const FileEntry &copy = copies.at(index);
        const FileEntry *source =
            copy.type == FileEntry::Type::File && copy.modifiedNs % kNsPerSecond == 0
                ? findEntry(sources, copy.path)
                : nullptr;
        if (source && source->modifiedNs != copy.modifiedNs && isSameVersion(*source, copy))
            doubtful.append({index, source->modifiedNs - copy.modifiedNs});
    }
    if (doubtful.isEmpty())
        return {};
    const char *script = R"sh(cd -- "$(printf %b "$1")" && probe=$(mktemp .traindock-XXXXXX) || exit
touch -d '2001-09-09 01:46:41.5 +0000' "$probe" && find "./$probe" -printf %T@; rm -f "./$probe")sh";
    TD_TRY(exit,
           host.run(Command::script(script, {QString::fromLatin1(escapeBytes(folder))}), context));
    const bool keepsOddSeconds = exit.output.startsWith("1000000001.");
    const bool keepsFractions = exit.output.startsWith("1000000001.5") || !exit.ok();
    for (const auto &[index, lacking] : std::as_const(doubtful)) {
        if (keepsFractions || (keepsOddSeconds && lacking >= kNsPerSecond))
            copies[index].modifiedNs = -1;
    }
    return {};
}

} // namespace td
