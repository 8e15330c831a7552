#pragma once

#include "core/sync/Sync.h"

#include <QHash>
#include <QMap>
#include <QSet>

namespace td {

/// What became of each file, over the rounds and lost links of one transfer. A file that a plan
/// names counts as copied unless something else is said of it.
class Ledger
{
public:
    Ledger(Direction direction, Reporter &reporter);

    /// Also takes out of the plan what has been given up. Extras wait for a round of their own, and
    /// stay if a copy has failed: one of them may be the last good checkpoint.
    void beginRound(SyncPlan &plan, const QString &destination);
    void skip(const QByteArray &path, const Error &reason);
    /// It changed while it was read, or its checksum was wrong.
    void retry(const QByteArray &path);
    /// It is gone from the source: a temporary file, most likely.
    void forget(const QByteArray &path) { m_copied.remove(path); }
    void notDeleted(const QByteArray &path, const Error &reason);

    void moved(qint64 bytes);
    /// For bytes that the destination has already.
    void spared(qint64 bytes);

    [[nodiscard]] int retries(const QByteArray &path) const { return m_retries.value(path); }
    [[nodiscard]] bool needsAnotherRound() const { return !m_pending.isEmpty(); }
    [[nodiscard]] bool mayDeleteExtras() const
    {
        return m_holdsExtrasBack && m_pending.isEmpty() && m_skipped.isEmpty();
    }
    /// The same for all rounds, and for no other transfer.
    [[nodiscard]] const QByteArray &token() const { return m_token; }
    [[nodiscard]] SyncReport report() const;

private:
    Reporter &m_reporter;
    QByteArray m_token;
    SyncReport m_report;
    ByteProgress m_progress;
    QHash<QByteArray, qint64> m_copied;
    QMap<QByteArray, Error> m_skipped;
    QSet<QByteArray> m_deleted;
    QSet<QByteArray> m_pending;
    QHash<QByteArray, int> m_retries;
    bool m_holdsExtrasBack = false;
};

} // namespace td
