#include "core/sync/Ledger.h"

#include "core/base/Text.h"

namespace td {

Ledger::Ledger(Direction direction, Reporter &reporter)
    : m_reporter(reporter), m_token(randomHex(16).toLatin1()), m_report{direction}
{}

void Ledger::beginRound(SyncPlan &plan, const QString &destination)
{
    if (m_report.destination.isEmpty())
        m_report.unchanged = plan.unchanged;
    m_report.destination = destination;
    m_pending.clear();
    if (!m_skipped.isEmpty())
        plan.copies.removeIf(
            [&](const FileEntry &entry) { return m_skipped.contains(entry.path); });

    // Logs may never stop growing, and are no reason to wait.
    const bool mayFail = std::ranges::any_of(plan.copies, [this](const FileEntry &entry) {
        return !(m_copied.contains(entry.path) && onlyGrows(entry.path));
    });
    m_holdsExtrasBack = !plan.extras.isEmpty() && (mayFail || !m_skipped.isEmpty());
    if (m_holdsExtrasBack)
        plan.extras.clear();

    m_progress = {};
    for (const FileEntry &entry : std::as_const(plan.copies)) {
        if (entry.type == FileEntry::Type::File)
            m_copied.insert(entry.path, entry.size);
        m_progress.total += entry.size;
    }
    for (const FileEntry &entry : plan.obstacles + plan.extras)
        m_deleted.insert(entry.path);
    for (const FileEntry &entry : std::as_const(plan.conflicts)) {
        skip(entry.path,
             {ErrorCode::Failed,
              Tr::tr("%1 is in the way in %2: the two are not both files, folders or links.")
                  .arg(entry.displayPath(), destination),
              Tr::tr("Move or delete it there, and try again.")});
    }
}

void Ledger::skip(const QByteArray &path, const Error &reason)
{
    forget(path);
    m_skipped.insert(path, reason);
}

void Ledger::retry(const QByteArray &path)
{
    forget(path);
    m_pending.insert(path);
    ++m_retries[path];
}

void Ledger::notDeleted(const QByteArray &path, const Error &reason)
{
    m_deleted.remove(path);
    skip(path, reason);
}

void Ledger::moved(qint64 bytes)
{
    m_report.bytesMoved += bytes;
    m_progress.done += bytes;
    m_reporter.bytes({m_progress.done, std::max(m_progress.done, m_progress.total)});
}

void Ledger::spared(qint64 bytes)
{
    m_progress.total -= bytes;
}

SyncReport Ledger::report() const
{
    SyncReport report = m_report;
    report.copied = int(m_copied.size());
    report.deleted = int(m_deleted.size());
    for (const qint64 size : m_copied)
        report.bytes += size;
    report.skipped = m_skipped;
    for (const QByteArray &path : m_pending) {
        report.skip(path,
                    {ErrorCode::Failed,
                     Tr::tr("%1 keeps changing while it is read.").arg(QString::fromUtf8(path)),
                     Tr::tr("Copy it again when it has been written.")});
    }
    report.copiedPaths = {m_copied.keyBegin(), m_copied.keyEnd()};
    report.deletedPaths = m_deleted;
    return report;
}

} // namespace td
