#include "core/results/CopyRecord.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Units.h"

#include <QDir>
#include <QLockFile>

namespace td {
namespace {

constexpr int kCopiesVersion = 1;

QString copyRecordPath(const Run &run)
{
    const QString identity = run.record.hostId + u' ' + run.record.id;
    return userDataPath(u"copies/"_s) + sha256Hex(identity.toUtf8()).left(32) + u".json"_s;
}

Json readCopyJson(const Run &run)
{
    return parseJson(readSmallFile(copyRecordPath(run), 64 * kMiB).value_or(QByteArray()));
}

CopyRecord copyRecordFromJson(const Json &json)
{
    CopyRecord record;
    if (numberOf(member(json, "version")) != kCopiesVersion)
        return record;
    for (const Json &folder : member(json, "folders")) {
        Listing &kept = record.folders[textOf(member(folder, "path"))];
        for (const Json &entry : member(folder, "kept")) {
            kept.append(
                {.path = QByteArray::fromPercentEncoding(textOf(member(entry, "path")).toLatin1()),
                 .size = numberOf(member(entry, "size")),
                 .modifiedNs = numberOf(member(entry, "modifiedNs"))});
        }
        std::ranges::sort(kept, {}, &FileEntry::path);
    }
    return record;
}

Json copyRecordToJson(const CopyRecord &record)
{
    Json folders = Json::array();
    for (const auto &[path, kept] : record.folders.asKeyValueRange()) {
        Json entries = Json::array();
        for (const FileEntry &entry : kept) {
            entries.push_back({{"path", entry.path.toPercentEncoding("/").toStdString()},
                               {"size", entry.size},
                               {"modifiedNs", entry.modifiedNs}});
        }
        folders.push_back({{"path", path}, {"kept", std::move(entries)}});
    }
    return {{"version", kCopiesVersion}, {"folders", std::move(folders)}};
}

} // namespace

CopyRecord readCopyRecord(const Run &run)
{
    return copyRecordFromJson(readCopyJson(run));
}

Result<> noteCopies(const Run &run, const QString &folder, const Listing &kept)
{
    const QString path = copyRecordPath(run);
    QDir().mkpath(QFileInfo(path).path());
    QLockFile lock(path + u".lock"_s);
    lock.lock();
    const Json json = readCopyJson(run);
    if (numberOf(member(json, "version")) > kCopiesVersion)
        return {};
    CopyRecord record = copyRecordFromJson(json);
    Listing &entries = record.folders[QDir(folder).absolutePath()];
    entries.removeIf([&kept](const FileEntry &old) { return findEntry(kept, old.path); });
    entries += kept;
    return writeAtomically(path, jsonText(copyRecordToJson(record)));
}

void forgetCopies(const Run &run)
{
    QFile::remove(copyRecordPath(run));
}

} // namespace td
