#pragma once

#include "core/sync/LocalFile.h"

namespace td {

/// A folder on this computer that a download writes into. It never writes through a link, so
/// names from a server cannot lead outside it, and a file gets its name only when it is whole.
/// Calls that give false or an invalid Fd leave the reason in errno.
class Destination
{
public:
    /// A file being received. It is locked against other downloads.
    struct Part
    {
        Fd file;
        QByteArray path; ///< Within kPartialFolder.
    };

    static Result<std::unique_ptr<Destination>> open(const QByteArray &folder);
    explicit Destination(Fd folder) : m_folder(std::move(folder)) {}
    /// Leaves only the parts that a later download can resume.
    ~Destination();
    Q_DISABLE_COPY_MOVE(Destination)

    /// Whether names that differ only in upper and lower case are one name here.
    [[nodiscard]] bool ignoresCase() const;

    /// An empty part that goes with this object.
    Part newPart();
    /// The part of that name, with whatever an earlier download left in it. If another download
    /// is using it, a new part.
    Part resumePart(const QByteArray &name);
    void discard(const Part &part) const;
    /// Also discards parts of other versions of the file, given the names of all `parts`.
    void discardVersions(const FileEntry &entry, const Listing &parts) const;
    [[nodiscard]] bool commit(const Part &part, const FileEntry &entry) const;

    /// Gives a file a second name in its folder. Where there are no hard links, it loses the first.
    [[nodiscard]] bool alsoName(const QByteArray &path, const QByteArray &second);
    /// Gives a file or a link a second path.
    [[nodiscard]] bool link(const QByteArray &path, const QByteArray &second) const;
    [[nodiscard]] bool move(const QByteArray &from, const QByteArray &to) const;
    /// Swaps two files or folders in one step. Some filesystems cannot, and give EINVAL.
    [[nodiscard]] bool exchange(const QByteArray &one, const QByteArray &other) const;
    /// Removes a file, a link, or a folder with all that is in it.
    bool removeTree(const QByteArray &path) const;
    /// Makes a folder if it is missing, and locks it for as long as the result lives. While another
    /// download holds it, errno is EWOULDBLOCK.
    [[nodiscard]] Fd lockFolder(const QByteArray &path) const;
    /// Opens an existing file, to read and to append to.
    [[nodiscard]] Fd openFile(const QByteArray &path) const;
    /// Makes a folder or a link.
    [[nodiscard]] bool place(const FileEntry &entry);
    [[nodiscard]] bool remove(const FileEntry &entry) const;
    void setMode(const QByteArray &path, uint mode) const;
    void stampFolder(const FileEntry &entry) const;

private:
    /// Opens the folder that holds `path`, and with `create` makes it first.
    [[nodiscard]] Fd openParent(const QByteArray &path, bool create) const;
    [[nodiscard]] bool rename(const QByteArray &from, const QByteArray &to, uint flags) const;
    bool makeStage();
    QByteArray nextStagedName();
    void clearLeftovers() const;

    Fd m_folder;
    Fd m_partial;
    Fd m_stage; ///< This download's own folder in kPartialFolder, locked while it lives.
    QByteArray m_stageName;
    qint64 m_staged = 0;
};

} // namespace td
