#include "core/pretrained/WebFiles.h"

#include "core/base/Files.h"
#include "core/base/Owned.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/pretrained/Http.h"

#include <QDir>

#include <archive.h>
#include <archive_entry.h>

namespace td {
namespace {

/// Takes plain files only, so nothing can lead out of the folder.
Result<> unpackArchive(const QString &file, const QString &folder, const QString &url,
                       const Context &context)
{
    const Owned<archive, archive_read_free> reader(archive_read_new());
    archive_read_support_filter_gzip(reader.get());
    archive_read_support_filter_zstd(reader.get());
    archive_read_support_filter_xz(reader.get());
    archive_read_support_filter_bzip2(reader.get());
    archive_read_support_format_tar(reader.get());
    archive_read_support_format_zip(reader.get());
    const auto failure = [&] {
        return Error{
            ErrorCode::InvalidInput, Tr::tr("%1 cannot be unpacked.").arg(url),
            Tr::tr(
                "Check that it is a zip or tar archive, and that this computer's disk has room."),
            QString::fromUtf8(archive_error_string(reader.get()))};
    };
    if (archive_read_open_filename(reader.get(), QFile::encodeName(file).constData(),
                                   size_t(kMiB)) != ARCHIVE_OK)
        return failure();
    for (archive_entry *entry = nullptr;;) {
        TD_CHECK(context.checkStop());
        const int status = archive_read_next_header(reader.get(), &entry);
        if (status == ARCHIVE_EOF)
            return {};
        if (status < ARCHIVE_WARN)
            return failure();
        QFile target(
            QDir::cleanPath(folder + u'/' + QFile::decodeName(archive_entry_pathname(entry))));
        if (archive_entry_filetype(entry) != AE_IFREG || !isWithin(target.fileName(), folder))
            continue;
        QDir().mkpath(QFileInfo(target).path());
        if (!target.open(QIODevice::WriteOnly) ||
            archive_read_data_into_fd(reader.get(), target.handle()) != ARCHIVE_OK)
            return failure();
        // Each account in the container has to be able to read it.
        const bool runs = (archive_entry_perm(entry) & 0100) != 0;
        target.setPermissions(QFileDevice::Permissions::fromInt(runs ? 0x7055 : 0x6044));
    }
}

} // namespace

Result<QString> fetchWebFile(const WebFile &file, const Context &context)
{
    const QString folder =
        cacheFolder(u"downloads.1"_s) + u'/' + sha256Hex(file.url.toUtf8()).left(32);
    const Result<Fd> lock = lockFile(folder + u"/lock"_s, context);
    if (!lock)
        return lock.error();
    const QString whole = folder + u"/file"_s;
    if (!QFileInfo::exists(whole)) {
        context.report->status(Tr::tr("Downloading %1 to this computer…").arg(file.url));
        const auto progress = [&context](ByteProgress bytes) { context.report->bytes(bytes); };
        TD_CHECK(fetchInto(whole + u".part"_s, {QUrl(file.url)}, WebContents::MayChange, progress,
                           context));
        QFile::rename(whole + u".part"_s, whole);
    }
    if (!file.unpacks)
        return whole;

    const QDir contents(folder + u"/unpacked"_s);
    if (!contents.exists()) {
        const QString scratch = contents.path() + u".part"_s;
        QDir(scratch).removeRecursively();
        TD_CHECK(unpackArchive(whole, scratch, file.url, context));
        QDir().rename(scratch, contents.path());
    }
    const QFileInfoList top =
        contents.entryInfoList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    return top.size() == 1 && top.first().isDir() ? top.first().filePath() : contents.path();
}

} // namespace td
