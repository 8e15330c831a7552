#pragma once

#include "core/base/Bytes.h"
#include "core/base/Owned.h"
#include <optional>

struct archive;

namespace td {

/// Reads a tar stream entry by entry, in constant memory.
class TarReader
{
public:
    /// "Packed" is plain or compressed with gzip, zstd, xz or bzip2.
    enum class Input {
        Tar,
        PackedTar,
        PackedBytes, ///< No archive: all of it is the one file.
    };

    struct Entry
    {
        enum class Kind { File, HardLink, SymbolicLink, Folder, Other };
        Kind kind = Kind::File;
        QByteArray name;
        QByteArray linkTarget;
        uint mode = 0;
        qint64 size = 0;
        qint64 modified = 0; ///< In seconds since 1970.
    };

    explicit TarReader(ByteSource source, Input input = Input::Tar);
    ~TarReader();
    Q_DISABLE_COPY_MOVE(TarReader)

    /// Moves on to the next regular file and gives its name; nothing at the end of the archive.
    Result<std::optional<QByteArray>> nextFile();
    /// The same, but stops at links too.
    Result<std::optional<Entry>> nextEntry();
    /// The same, but stops at everything.
    Result<std::optional<Entry>> nextOfAnyKind();
    /// The next piece of that file; empty at its end.
    Result<QByteArray> read();
    [[nodiscard]] ByteSource contents()
    {
        return [this] { return read(); };
    }

private:
    [[nodiscard]] Error failure() const;

    ByteSource m_source;
    QByteArray m_piece;
    std::optional<Error> m_sourceError;
    archive *m_archive;
    bool m_opened = false;
};

/// The contents of the archive's first regular file; empty if it has none.
QByteArray firstFileOfTar(const QByteArray &tar);

} // namespace td
