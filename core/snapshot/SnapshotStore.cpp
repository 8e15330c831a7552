#include "core/snapshot/SnapshotStore.h"

#include "core/base/Text.h"
#include "core/base/Units.h"

namespace td {

QString snapshotStoreOf(const Account &account)
{
    // Accounts may share the folder for runs. The 1 is the version of the store's format.
    return u"%1/.snapshots-%2.1"_s.arg(account.runRoot, QString::number(account.uid));
}

QString snapshotTree(const QString &store, const QString &id)
{
    return store + u"/trees/"_s + id;
}

QString datasetOriginKey(const QString &folder)
{
    return u"data "_s + folder;
}

QString originFileName(const QString &key)
{
    const QString folder = key.section(u' ', 1).section(u'/', -1);
    return QStringList{key.section(u' ', 0, 0), slug(folder, u"x"_s),
                       sha256Hex(key.toUtf8()).left(16)}
        .join(u'-');
}

QString latestSnapshotFile(const QString &store, const QString &originKey)
{
    return store + u"/latest/"_s + originFileName(originKey);
}

SnapshotStore::SnapshotStore(Host &host, const Account &account)
    : m_host(host),
      m_path(snapshotStoreOf(account)),
      m_hostId(account.hostId),
      m_command(Command::script(Script::load("snapshot-store"), {m_path}))
{}

Result<> SnapshotStore::open(const Context &context)
{
    if (m_process)
        return {};
    TD_TRY(process, m_host.start(m_command, StreamMode::Piped, context));
    m_process = std::move(process);
    m_greeting.reset();
    m_unread.clear();
    return {};
}

Result<> SnapshotStore::greet(const Context &context)
{
    TD_CHECK(open(context));
    if (m_greeting)
        return {};
    TD_TRY(lines, readAnswer(context));
    const QByteArrayList blocks = lines.value(1).split(' ');
    m_greeting = {kCodecNames.find(QString::fromUtf8(lines.value(0))).value_or(Codec::Gzip),
                  {},
                  QString::fromUtf8(lines.value(2))};
    if (blocks.value(0).toLongLong() > 0)
        m_greeting->freeBytes = blocks.value(1).toLongLong() * blocks.value(2).toInt();
    return {};
}

Result<QString> SnapshotStore::system(const Context &context)
{
    TD_CHECK(greet(context));
    return m_greeting.value_or(Greeting()).system;
}

Result<QByteArrayList> SnapshotStore::ask(const QByteArrayList &words,
                                          const QByteArrayList &payloads, const Context &context)
{
    TD_CHECK(open(context));
    m_process->send(QByteArray::number(payloads.value(0).size()) + ' ' +
                    QByteArray::number(payloads.value(1).size()) + ' ' + words.join(' ') + '\n' +
                    payloads.join());
    TD_CHECK(greet(context));
    return readAnswer(context);
}

Result<QByteArrayList> SnapshotStore::readAnswer(const Context &context)
{
    qsizetype end = m_unread.indexOf('\0');
    while (end < 0) {
        TD_TRY(piece, m_process->read(context.stop));
        if (piece.isEmpty() || m_unread.size() > kGiB) {
            m_process->closeInput();
            TD_TRY(exit, m_process->finish(context.stop));
            return cannotStore(m_command, exit, m_path, m_host.name());
        }
        m_unread += piece;
        end = m_unread.indexOf('\0', m_unread.size() - piece.size());
    }
    QByteArrayList lines = m_unread.left(end).split('\n');
    m_unread.remove(0, end + 1);
    lines.removeAll(QByteArray());
    return lines;
}

Result<> tidySnapshots(Host &host, const QString &store, const Context &context)
{
    TD_CHECK(host.run(Command::script(Script::load("snapshot-tidy-now"), {store}), context));
    return {};
}

} // namespace td
