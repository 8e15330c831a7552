#include "core/base/TarReader.h"

#include <archive.h>
#include <archive_entry.h>

namespace td {

TarReader::TarReader(ByteSource source, Input input)
    : m_source(std::move(source)), m_archive(archive_read_new())
{
    if (input != Input::Tar) {
        archive_read_support_filter_gzip(m_archive);
        archive_read_support_filter_zstd(m_archive);
        archive_read_support_filter_xz(m_archive);
        archive_read_support_filter_bzip2(m_archive);
    }
    if (input == Input::PackedBytes)
        archive_read_support_format_raw(m_archive);
    else
        archive_read_support_format_tar(m_archive);
    archive_read_support_format_empty(m_archive);
}

TarReader::~TarReader()
{
    archive_read_free(m_archive);
}

Result<std::optional<QByteArray>> TarReader::nextFile()
{
    for (;;) {
        TD_TRY(entry, nextEntry());
        if (!entry)
            return std::nullopt;
        if (entry->kind == Entry::Kind::File)
            return entry->name;
    }
}

Result<std::optional<TarReader::Entry>> TarReader::nextEntry()
{
    for (;;) {
        TD_TRY(entry, nextOfAnyKind());
        if (!entry || (entry->kind != Entry::Kind::Folder && entry->kind != Entry::Kind::Other))
            return entry;
    }
}

Result<std::optional<TarReader::Entry>> TarReader::nextOfAnyKind()
{
    const auto pull = [](archive *, void *self, const void **buffer) -> la_ssize_t {
        auto &reader = *static_cast<TarReader *>(self);
        auto piece = reader.m_source();
        if (!piece) {
            reader.m_sourceError = piece.error();
            return -1;
        }
        reader.m_piece = std::move(*piece);
        *buffer = reader.m_piece.constData();
        return reader.m_piece.size();
    };
    if (!std::exchange(m_opened, true) &&
        archive_read_open(m_archive, this, nullptr, pull, nullptr) != ARCHIVE_OK)
        return failure();

    archive_entry *entry = nullptr;
    const int status = archive_read_next_header(m_archive, &entry);
    if (status == ARCHIVE_EOF)
        return std::nullopt;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        return failure();
    const char *hardTarget = archive_entry_hardlink(entry);
    const auto type = archive_entry_filetype(entry);
    return Entry{hardTarget         ? Entry::Kind::HardLink
                 : type == AE_IFLNK ? Entry::Kind::SymbolicLink
                 : type == AE_IFREG ? Entry::Kind::File
                 : type == AE_IFDIR ? Entry::Kind::Folder
                                    : Entry::Kind::Other,
                 archive_entry_pathname(entry),
                 hardTarget ? hardTarget : archive_entry_symlink(entry),
                 archive_entry_perm(entry),
                 archive_entry_size(entry),
                 archive_entry_mtime(entry)};
}

Result<QByteArray> TarReader::read()
{
    QByteArray piece(qsizetype(256) * 1024, Qt::Uninitialized);
    const la_ssize_t size = archive_read_data(m_archive, piece.data(), size_t(piece.size()));
    if (size < 0)
        return failure();
    piece.truncate(size);
    return piece;
}

Error TarReader::failure() const
{
    return m_sourceError.value_or(Error{ErrorCode::Failed, Tr::tr("The transfer broke off."),
                                        Tr::tr("Try again."),
                                        QString::fromUtf8(archive_error_string(m_archive))});
}

QByteArray firstFileOfTar(const QByteArray &tar)
{
    TarReader reader(sourceOf(tar));
    if (!reader.nextFile().value_or(std::nullopt))
        return {};
    return collect(reader.contents(), tar.size()).value_or(QByteArray());
}

} // namespace td
