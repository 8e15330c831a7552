#pragma once

#include "core/host/Host.h"
#include "core/sync/Plan.h"

#include <QMap>
#include <QSet>

namespace td {

enum class Direction { Up, Down };

struct SyncRequest
{
    Direction direction = Direction::Up;
    QString localFolder;
    QByteArray hostFolder = {};    ///< Absolute, `~/...` or relative to the home.
    QByteArrayList selection = {}; ///< Only these relative paths and what is below them.
    Extras extras = Extras::Keep;
    /// Down only: a file that is replaced by one that cannot be checked stays as NAME.previous.
    bool keepsPrevious = false;
    /// Takes what is not to be copied out of the source's listing.
    std::function<void(Listing &)> narrow = {};
    /// These paths, and what is below them, are neither copied nor deleted.
    QSet<QByteArray> leftAlone = {};
    QString runRoot = {};         ///< The host's folder for runs, which deleting must not reach.
    bool takesIncomplete = false; ///< Down only: a checkpoint that is cut short is copied too.
    bool isDryRun = false;        ///< The report says what would be done, and nothing is.
};

struct SyncReport
{
    Direction direction = Direction::Up;
    QString destination = {}; ///< Absolute.
    int copied = 0;           ///< Files, like the next.
    int unchanged = 0;
    int deleted = 0;       ///< Files, folders and links.
    qint64 bytes = 0;      ///< The size of the copied files.
    qint64 bytesMoved = 0; ///< The contents that travelled, before compression.
    /// Why each of these paths was left out. Any earlier copy is still in place. The empty path
    /// stands for what could not be listed.
    QMap<QByteArray, Error> skipped = {};
    QSet<QByteArray> copiedPaths = {};
    QSet<QByteArray> deletedPaths = {};

    void skip(const QByteArray &path, const Error &reason) { skipped.insert(path, reason); }
    void countCopies(const Listing &files, qsizetype unchangedFiles);
    void countDeletion(const QByteArray &path);
    /// Counts in another transfer to the same destination.
    void add(const SyncReport &other);
    /// `place` is what to call the destination.
    [[nodiscard]] QString summary(const QString &place) const;
    /// All that was skipped, as one error.
    [[nodiscard]] std::optional<Error> problem() const;
};

/// Copies what is new or changed in one folder into the other, which is made if it is missing.
/// It takes up again after a lost link, and the next call resumes what a cancel left.
Result<SyncReport> syncFolders(Host &host, const SyncRequest &request, const Context &context);

} // namespace td
