#pragma once

#include "core/live/FolderWatch.h"
#include "core/project/Project.h"
#include "core/snapshot/Scan.h"

#include <map>

namespace td::live {

/// What is at a path, spelt as files.py describes. It is empty if nothing is.
using Version = QByteArray;

Version fileVersion(uint mode, const QByteArray &digest);

/// The files of a project that a snapshot would take, kept current as they are saved.
class LocalCode
{
public:
    /// `mounts` are paths that Live has something else at.
    LocalCode(Project project, const QStringList &mounts, int mostWatches);

    [[nodiscard]] const QString &folder() const { return m_folder; }
    [[nodiscard]] const QByteArray &root() const { return m_root; }
    [[nodiscard]] int descriptor() const { return m_watch.descriptor(); }
    [[nodiscard]] bool isPolling() const { return !m_watch.isComplete(); }
    /// Why the folder cannot be read, or is too big.
    [[nodiscard]] const std::optional<Error> &problem() const { return m_problem; }
    /// When update() next has something to do, unless an event comes first.
    [[nodiscard]] std::optional<Clock::time_point> dueAt() const;
    [[nodiscard]] bool hasUnseenChanges() const { return !m_changes.isEmpty(); }

    enum class Pace { WhenDue, AtOnce };
    /// Gives the paths that may have changed since the last call.
    QByteArrayList update(Pace pace, const Context &context);
    /// Looks at one file now.
    void refresh(const QByteArray &path);

    [[nodiscard]] QByteArrayList paths() const;
    [[nodiscard]] const FolderContents::Item *find(const QByteArray &path) const;
    Result<Version> versionOf(const QByteArray &path, const Context &context);
    [[nodiscard]] Fd open(const QByteArray &path) const;
    /// Whether a file that Live has at this path belongs in this folder.
    [[nodiscard]] bool takesBack(const QByteArray &path) const;

private:
    struct Known
    {
        FolderContents::Item item;
        bool isRecent = false; ///< Its times do not prove that it is unchanged.
    };

    [[nodiscard]] ScanRules::Verdict judge(const QByteArray &path, FileEntry::Type type) const;
    /// Judges the folders above it too.
    [[nodiscard]] bool covers(const QByteArray &path, FileEntry::Type type) const;
    [[nodiscard]] bool needsScan(const FolderWatch::Changes &changes) const;
    Result<QByteArrayList> scan(const Context &context);

    Project m_project;
    QString m_folder;
    QByteArray m_root;
    QSet<QByteArray> m_mounts;
    ScanRules m_rules;
    FolderWatch m_watch;
    FolderWatch::Changes m_changes;
    Clock::time_point m_firstChange;
    Clock::time_point m_lastChange;
    std::optional<Clock::time_point> m_nextScan = Clock::time_point();
    std::map<QByteArray, Known> m_known;
    std::optional<Error> m_problem;
};

} // namespace td::live
