#pragma once

#include "core/host/Host.h"
#include "core/sync/Frames.h"
#include "core/sync/Listing.h"

namespace td {

/// What a folder held when it was opened.
struct FolderState
{
    QByteArray path;                 ///< Absolute.
    std::optional<qint64> freeBytes; ///< Nothing where the filesystem does not say.
    Listing entries;
    Listing parts;     ///< What earlier transfers left to be resumed.
    QByteArray errors; ///< Empty unless something could not be listed.
};

struct FolderQuery
{
    enum class Mode {
        Tree,     ///< All that is below the folder.
        NewTree,  ///< The same, and the folder is made if it is missing.
        AnyTree,  ///< The same, and a folder that is missing counts as empty.
        Children, ///< Only what is directly in it.
    };

    QByteArray folder; ///< Absolute, `~/...` or relative to the home.
    Mode mode = Mode::Tree;
    QByteArrayList selection = {}; ///< Limits a tree to these paths and what is below them.
};

/// A shell in a folder of a host, which runs folder-open.sh or a script that includes it. One
/// command thus serves a whole transfer, and no round trip is spent on starting another.
class OpenFolder
{
public:
    static Result<std::unique_ptr<OpenFolder>> open(Host &host, const FolderQuery &query,
                                                    const Script &script, const Context &context);
    OpenFolder(std::unique_ptr<Process> process, QByteArray marker, std::stop_token stop);
    Q_DISABLE_COPY_MOVE(OpenFolder)

    [[nodiscard]] const FolderState &state() const { return m_state; }
    [[nodiscard]] Process &process() { return *m_process; }
    [[nodiscard]] FrameReader &frames() { return m_frames; }

private:
    Result<QByteArray> nextPiece();
    Result<> readState(const QByteArrayList &selection);

    std::unique_ptr<Process> m_process;
    std::stop_token m_stop;
    FrameReader m_frames;
    FolderState m_state;
};

/// ASCII with no space or line end, which `printf %b` turns back into the bytes.
QByteArray escapeBytes(const QByteArray &bytes);

Result<FolderState> readFolderState(Host &host, const FolderQuery &query, const Context &context);
/// Says what the listing had to leave out, if anything.
std::optional<Error> listingProblem(const FolderState &state, const QString &hostName);

/// Every file, folder and link below `folder`. Links are not followed.
Result<Listing> listFiles(Host &host, const QString &folder, const Context &context);

} // namespace td
