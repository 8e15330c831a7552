#pragma once

#include "core/base/Owned.h"
#include "core/base/Result.h"

#include <functional>
#include <optional>

struct archive;

namespace td {

/// Reads a tar stream entry by entry, in constant memory.
class TarReader
{
public:
    using Source = std::function<Result<QByteArray>()>; ///< Gives an empty piece at the end.

    explicit TarReader(Source source);
    ~TarReader();
    Q_DISABLE_COPY_MOVE(TarReader)

    /// Moves on to the next regular file and gives its name; nothing at the end of the archive.
    Result<std::optional<QByteArray>> nextFile();
    /// The next piece of that file; empty at its end.
    Result<QByteArray> read();

private:
    [[nodiscard]] Error failure() const;

    Source m_source;
    QByteArray m_piece;
    std::optional<Error> m_sourceError;
    archive *m_archive;
    bool m_opened = false;
};

struct TarItem
{
    QString path;
    std::optional<QByteArray> contents; ///< Nothing makes a folder.
    uint mode = 0;
    uint uid = 0;
    uint gid = 0;
};

QByteArray makeTar(const QList<TarItem> &items);
/// The contents of the archive's first regular file; empty if it has none.
QByteArray firstFileOfTar(const QByteArray &tar);

} // namespace td
