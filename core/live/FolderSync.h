#pragma once

#include "core/base/Hash.h"
#include "core/live/Events.h"
#include "core/live/Following.h"
#include "core/live/LocalCode.h"
#include "core/live/Messages.h"

#include <set>

namespace td::live {

/// The desktop's half of keeping a Live's working folder in step with a project. It sends each file
/// that is not the base, and takes one from Live only in the place of the base. files.py explains
/// the base, and settles conflicts. It never waits for the agent.
class FolderSync
{
public:
    FolderSync(const Following &following, const QStringList &mounts, Send send, Publish publish);

    /// Asks the agent for its listing. Call it on each new link.
    void begin();
    /// False if the message is not about files.
    bool take(const Message &message, const Context &context);
    /// Does what is due, and sends at most about `room` bytes.
    void work(qint64 room, const Context &context);
    [[nodiscard]] int descriptor() const { return m_code.descriptor(); }
    [[nodiscard]] std::optional<Clock::time_point> dueAt(bool hasRoom) const;

    /// Looks for changes now. Once isAllSent(), Live will have all that was saved before this call.
    void catchUp(const Context &context);
    [[nodiscard]] bool isAllSent() const;
    [[nodiscard]] bool isDisplaced() const { return m_role == Role::Displaced; }
    /// Takes the files back from another program, after a pause. Call it until that is done.
    void reclaim();
    /// Like catchUp(), but in both directions, and with isSettled().
    void settle(const Context &context);
    [[nodiscard]] bool isSettled() const;
    /// Sends the files that SyncState::held names.
    void release();

private:
    enum class Role { Asking, Following, Displaced };
    struct Upload
    {
        QByteArray path;
        Fd file;
        uint mode = 0;
        qint64 offset = 0;
        Hash hash = Hash(Hash::Kind::Sha256);
    };

    void takeListing(const QByteArray &packed, const Context &context);
    void takeChange(const QByteArray &path);
    void takeFile(const Message &message, const Context &context);
    void noteBase(const QByteArray &path, const Version &version);
    [[nodiscard]] qint64 changeTimeOf(const QByteArray &path) const;
    /// Something has changed, so a round that has begun no longer proves that all is in step.
    void restartSettling();
    [[nodiscard]] bool mayTransfer() const;
    [[nodiscard]] bool hasUnsent() const;
    void enqueue(const QByteArray &path);
    /// These two give the number of bytes that they have sent or read.
    qint64 sendNext(const Context &context);
    qint64 continueUpload(Upload &upload);
    void put(const QByteArray &path, const Version &version, const QByteArray &rest = {},
             bool isWhole = true);
    void askForFiles(const Context &context);
    [[nodiscard]] bool isBusy() const;
    void publishState();

    Send m_send;
    Publish m_publish;
    LocalCode m_code;
    QDateTime m_holdsUntil;
    Role m_role = Role::Asking;
    QString m_request; ///< Names the latest request to follow.
    QHash<QByteArray, Version> m_base;
    QMap<QByteArray, qint64> m_held; ///< SyncState::held, with the times of their last changes.
    QSet<QByteArray> m_deleted;      ///< Deleted in Live, so they are sent again even if unchanged.
    std::optional<Clock::time_point> m_reclaimAt;
    std::set<QByteArray, std::greater<>> m_removed; ///< A folder's contents sort first.
    std::set<QByteArray> m_changed;
    QSet<QByteArray> m_failed;
    std::optional<Upload> m_upload;
    std::set<QByteArray> m_filesToFetch;
    int m_filesAwaited = 0;
    // Settling is over once the agent has answered a round in which nothing was transferred.
    enum class Settling { No, NeedsRound, InRound, Done } m_settling = Settling::No;
    qint64 m_round = 0;
    std::optional<SyncState> m_publishedState;
};

} // namespace td::live
