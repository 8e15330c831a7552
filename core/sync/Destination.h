#pragma once

#include "core/sync/Listing.h"

#include <QFile>

namespace td {

/// A folder on this computer that a download writes into. It never writes through a link, so
/// names from a server cannot lead outside it, and a file gets its name only when it is whole.
class Destination
{
public:
    /// A file being received. Unless it is committed, it vanishes with this object.
    class Part
    {
    public:
        explicit Part(QString path) : m_path(std::move(path)) {}
        ~Part() { QFile::remove(m_path); }
        Q_DISABLE_COPY_MOVE(Part)

        /// Whether it starts like a zip file, as PyTorch's and NumPy's do, but lacks the ending.
        [[nodiscard]] bool isTruncatedZip() const;

    private:
        friend class Destination;
        QString m_path;
    };
    using Source = std::function<Result<QByteArray>()>; ///< Gives an empty piece at the end.

    static Result<Destination> open(const QString &folder);

    [[nodiscard]] bool isCurrent(const FileEntry &entry) const;
    /// Whether there is a file by that name which is not empty.
    [[nodiscard]] bool hasContents(const FileEntry &entry) const;
    Result<std::unique_ptr<Part>> receive(const FileEntry &entry, const Source &source) const;
    Result<> commit(const Part &part, const FileEntry &entry) const;
    /// Makes a folder or a link.
    Result<> place(const FileEntry &entry) const;

private:
    explicit Destination(QString folder) : m_folder(std::move(folder)) {}

    /// Opens the folder that holds `path`, and with `create` makes it first.
    Result<Fd> openParent(const QByteArray &path, bool create) const;
    [[nodiscard]] Error cannotWrite(const QByteArray &path, const QString &reason) const;

    QString m_folder;
};

} // namespace td
