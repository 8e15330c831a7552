#pragma once

#include "core/machine/Machine.h"
#include "core/snapshot/ObjectUpload.h"

namespace td {

/// Where the account keeps snapshots on a server; docs/code.md describes it.
QString snapshotStoreOf(const Account &account);
/// The folder that holds a snapshot's files, for as long as a live run or the next launch needs it.
QString snapshotTree(const QString &store, const QString &id);

/// `folder` is where the dataset would be on the server if it were writable.
QString datasetOriginKey(const QString &folder);
/// The name under which the store notes the latest snapshot of an origin.
QString originFileName(const QString &key);
/// It exists once a snapshot of that origin has been sent.
QString latestSnapshotFile(const QString &store, const QString &originKey);

/// What a snapshot is a version of.
struct SnapshotOrigin
{
    /// A word for its kind, and perhaps a space and a folder. The newest snapshot of each key stays
    /// on the server.
    QString key;
    /// Gives a folder beside the store that may have the same files, as the first release uploaded
    /// them, or nothing if they could change there. It is asked only if files are missing.
    std::function<QString()> formerCopy = {};
};

struct SnapshotReport
{
    /// Against the last snapshot of the same origin that was sent there, if there was one.
    std::optional<QList<FileChange>> changes = {};
    qint64 bytesSent = 0; ///< Of contents, before compression.
};

/// A server's store. While it is open nothing is removed from it, so a launch keeps it until its
/// runs have named what they use. When it is closed, the server removes in the background what is
/// no longer needed. One thread uses it at a time.
class SnapshotStore
{
public:
    SnapshotStore(Host &host, const Account &account);

    /// The other calls open it if need be. This one does not wait for the server's answer.
    Result<> open(const Context &context);

    [[nodiscard]] const QString &path() const { return m_path; }
    /// Names the filesystem's kind and the kernel's release.
    Result<QString> system(const Context &context);

    /// Makes the snapshot's tree, and sends only the contents that the store lacks. It takes up
    /// again after a lost link. Fails with Reason::SourceChanged if a file is not as it was read.
    Result<SnapshotReport> send(const LocalSnapshot &source, const SnapshotOrigin &origin,
                                const Context &context);

    /// Does the same ahead of send(), but only for a small change to what was sent last. A failure
    /// is left for send() to meet.
    void sendAhead(const LocalSnapshot &source, const SnapshotOrigin &origin,
                   const Context &context);

private:
    class Transfer; // In SnapshotTransfer.cpp.

    struct Greeting
    {
        Codec codec = Codec::Gzip;
        std::optional<qint64> freeBytes;
        QString system;
    };

    Result<> greet(const Context &context);
    /// Sends a request, and gives the lines of the answer.
    Result<QByteArrayList> ask(const QByteArrayList &words, const QByteArrayList &payloads,
                               const Context &context);
    Result<QByteArrayList> readAnswer(const Context &context);

    Host &m_host;
    const QString m_path;
    const QString m_hostId;
    const Command m_command;
    std::unique_ptr<Process> m_process;
    std::optional<Greeting> m_greeting;
    QByteArray m_unread;
    QHash<QString, SnapshotReport> m_sentAhead; ///< By the snapshot's ID and the origin's key.
};

/// Removes what no run needs any more, unless a launch is under way.
Result<> tidySnapshots(Host &host, const QString &store, const Context &context);

} // namespace td
