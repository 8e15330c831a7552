#include "core/live/FolderSync.h"

#include "core/base/Text.h"
#include "core/live/Arrival.h"
#include "core/snapshot/FileDigest.h"
#include "core/snapshot/SourceFiles.h"
#include "core/sync/LocalFile.h"

#include <QFile>
#include <QRandomGenerator>
#include <QtEndian>

#include <unistd.h>

namespace td::live {

FolderSync::FolderSync(const Following &following, const QStringList &mounts, Send send,
                       Publish publish)
    : m_send(std::move(send)),
      m_publish(std::move(publish)),
      m_code(following.project, mounts, following.mostWatches),
      m_holdsUntil(following.holdsUntil)
{}

void FolderSync::begin()
{
    m_role = Role::Asking;
    m_reclaimAt.reset();
    m_upload.reset();
    m_request = randomHex(8);
    m_send({{{"type", "follow"}, {"request", m_request}}});
}

void FolderSync::reclaim()
{
    // Two programs that both asked at once would displace each other for ever.
    if (!m_reclaimAt)
        m_reclaimAt = Clock::now() + Milliseconds(QRandomGenerator::global()->bounded(1000));
    else if (Clock::now() >= *m_reclaimAt)
        begin();
}

bool FolderSync::take(const Message &message, const Context &context)
{
    const QString type = message.type();
    const QByteArray path = message.path();
    const QString name = QFile::decodeName(path);
    if (type == u"files") {
        if (message.text("request") == m_request) // Answers to earlier requests are stale.
            takeListing(message.body, context);
    } else if (type == u"unfollowed") {
        // If this side has asked too, the agent's answer is still to come.
        m_role = m_role == Role::Asking ? m_role : Role::Displaced;
        m_upload.reset();
    } else if (type == u"may-follow") {
        begin();
    } else if (type == u"changed") {
        takeChange(path);
    } else if (type == u"file" || type == u"no-file" || type == u"too-big") {
        m_filesAwaited = std::max(m_filesAwaited - 1, 0);
        takeFile(message, context);
    } else if (type == u"deleted") {
        const Version base = message.text("base").toLatin1();
        if (m_base.value(path) == base &&
            m_code.versionOf(path, context).value_or(Version()) == base) {
            m_deleted.insert(path);
            m_held.insert(path, changeTimeOf(path));
        }
    } else if (type == u"undeleted") {
        if (m_deleted.remove(path))
            m_held.remove(path);
    } else if (type == u"conflict") {
        m_publish(Conflict{name, QFile::decodeName(message.path("copy"))});
        m_send({{{"type", "conflict-seen"}, {"path", message.text("copy")}}});
    } else if (type == u"failed") {
        noteBase(path, message.text("base").toLatin1());
        m_failed.insert(path);
        m_publish(Warning{
            {ErrorCode::Failed,
             Tr::tr("Live cannot write %1: %2.").arg(name, message.text("reason")),
             Tr::tr("It does not have your version. Check the free space and the permissions "
                    "there. The file is sent again before the next command.")}});
    } else if (type == u"synced") {
        if (m_settling == Settling::InRound && message.number("round") == m_round)
            m_settling = Settling::Done;
    } else {
        return false;
    }
    return true;
}

void FolderSync::takeListing(const QByteArray &packed, const Context &context)
{
    m_base.clear();
    const bool isPlausible =
        packed.size() > 4 && qFromBigEndian<quint32>(packed.constData()) < 256 * kMiB;
    for (const QByteArray &line : (isPlausible ? qUncompress(packed) : QByteArray()).split('\n')) {
        if (const qsizetype space = line.lastIndexOf(' '); space > 0)
            m_base.insert(QByteArray::fromPercentEncoding(line.mid(space + 1)), line.left(space));
    }
    m_role = Role::Following;
    m_upload.reset();
    m_filesToFetch.clear();
    m_held.clear();
    m_deleted.clear();
    m_filesAwaited = 0;
    m_changed.clear();
    m_removed.clear();
    restartSettling();

    std::ignore = m_code.update(LocalCode::Pace::AtOnce, context);
    const qint64 holdsUntilNs =
        m_holdsUntil.isValid() ? m_holdsUntil.toMSecsSinceEpoch() * 1'000'000 : 0;
    QByteArrayList onlyInLive = m_base.keys();
    onlyInLive.removeIf([this](const QByteArray &path) { return m_code.find(path) != nullptr; });
    for (const QByteArray &path : m_code.paths() + onlyInLive) {
        if (m_code.versionOf(path, context).value_or("unreadable") == m_base.value(path))
            continue;
        if (m_base.value(path).startsWith('f') && changeTimeOf(path) < holdsUntilNs &&
            !m_code.problem())
            m_held.insert(path, changeTimeOf(path));
        enqueue(path);
    }
}

qint64 FolderSync::changeTimeOf(const QByteArray &path) const
{
    const FolderContents::Item *item = m_code.find(path);
    return item ? item->changedNs : 0;
}

void FolderSync::takeChange(const QByteArray &path)
{
    restartSettling();
    if (!m_code.takesBack(path))
        return;
    if (const Version base = m_base.value(path); base.isEmpty() || base.startsWith('f')) {
        m_filesToFetch.insert(path);
    } else {
        m_publish(Warning{
            {ErrorCode::Failed,
             Tr::tr(
                 "In Live, a file has replaced the link or folder %1, and it does not come back.")
                 .arg(QFile::decodeName(path)),
             Tr::tr("Make that change on this computer too.")}});
    }
}

void FolderSync::askForFiles(const Context &context)
{
    constexpr int kMostAwaited = 4;
    while (!m_filesToFetch.empty() && m_filesAwaited < kMostAwaited) {
        const QByteArray path = m_filesToFetch.extract(m_filesToFetch.begin()).value();
        m_code.refresh(path);
        if (m_code.versionOf(path, context).value_or("unreadable") == m_base.value(path)) {
            m_send({{{"type", "get"}, {"path", encodedPath(path)}}});
            ++m_filesAwaited;
        } else { // Both sides have changed it, which the agent settles when it gets this version.
            m_held.remove(path);
            enqueue(path);
        }
    }
}

void FolderSync::takeFile(const Message &message, const Context &context)
{
    const QByteArray path = message.path();
    const Version base = m_base.value(path);
    if (message.type() == u"too-big") {
        m_publish(Warning{{ErrorCode::Failed,
                           Tr::tr("%1 is larger than %2, so it does not come back by itself.")
                               .arg(QFile::decodeName(path), formatBytes(kLargestSource)),
                           Tr::tr("Clear its outputs if it is a notebook. Otherwise it is among "
                                  "the results when Live ends.")}});
    }
    // With another base, a version from here is on its way, and the agent will tell of the file
    // anew.
    if (message.type() != u"file" || m_role != Role::Following ||
        message.text("base").toLatin1() != base || (m_upload && m_upload->path == path) ||
        !m_code.takesBack(path))
        return;
    const Result<Arrival> arrival = receiveFile(m_code.root(), path, base, message.body, context);
    m_code.refresh(path);
    m_held.remove(path);
    m_deleted.remove(path);
    if (!arrival) {
        if (arrival.error().reason != Reason::SourceChanged)
            m_publish(Warning{arrival.error()});
        else if (m_code.versionOf(path, context).value_or(Version()) == base && m_code.find(path))
            m_filesToFetch.insert(path); // It was changed here, and changed back.
        enqueue(path);
        return;
    }
    noteBase(path, arrival->version);
    m_send({{{"type", "taken"},
             {"path", encodedPath(path)},
             {"version", arrival->version.toStdString()}}});
    m_publish(FileArrived{QFile::decodeName(path)});
    if (!arrival->displaced.isEmpty())
        m_publish(Conflict{QFile::decodeName(path), QFile::decodeName(arrival->displaced)});
}

void FolderSync::noteBase(const QByteArray &path, const Version &version)
{
    if (version.isEmpty())
        m_base.remove(path);
    else
        m_base.insert(path, version);
    restartSettling();
}

void FolderSync::restartSettling()
{
    if (m_settling != Settling::No)
        m_settling = Settling::NeedsRound;
}

bool FolderSync::mayTransfer() const
{
    return m_role == Role::Following && !m_code.problem();
}

bool FolderSync::hasUnsent() const
{
    return m_upload || !m_removed.empty() || !m_changed.empty();
}

void FolderSync::enqueue(const QByteArray &path)
{
    if (m_code.find(path))
        m_changed.insert(path);
    else
        m_removed.insert(path);
}

void FolderSync::work(qint64 room, const Context &context)
{
    for (const QByteArray &path : m_code.update(LocalCode::Pace::WhenDue, context))
        enqueue(path);
    if (mayTransfer()) {
        askForFiles(context);
        while (room > 0 && hasUnsent())
            room -= m_upload ? continueUpload(*m_upload) : sendNext(context);
    }
    if (m_role == Role::Following && m_settling == Settling::NeedsRound && !isBusy()) {
        m_settling = Settling::InRound;
        m_send({{{"type", "sync"}, {"round", ++m_round}}});
    }
    publishState();
}

qint64 FolderSync::sendNext(const Context &context)
{
    constexpr qint64 kCostOfAPath = 512;
    const QByteArray path = m_removed.empty() ? m_changed.extract(m_changed.begin()).value()
                                              : m_removed.extract(m_removed.begin()).value();
    const Result<Version> version = m_code.versionOf(path, context);
    if (!version) {
        // A file that has just gone is told of by an event of its own.
        if (version.error().reason != Reason::SourceChanged && context.checkStop())
            m_publish(Warning{version.error()});
        return kCostOfAPath;
    }
    if (m_held.contains(path) && m_held[path] == changeTimeOf(path))
        return kCostOfAPath;
    m_held.remove(path);
    if (!m_deleted.remove(path) && *version == m_base.value(path))
        return kCostOfAPath;
    if (!version->startsWith('f'))
        put(path, *version);
    else if (Fd file = m_code.open(path))
        m_upload.emplace(Upload{path, std::move(file), m_code.find(path)->entry.mode});
    return kCostOfAPath;
}

// The version is that of the bytes that were sent. If the file changes meanwhile, it is sent again.
qint64 FolderSync::continueUpload(Upload &upload)
{
    QByteArray piece(64 * kKiB, Qt::Uninitialized);
    const qint64 size =
        ::pread(upload.file.get(), piece.data(), size_t(piece.size()), upload.offset);
    if (size < 0) {
        m_publish(Warning{cannotReadSource(m_code.folder(), upload.path)});
        m_upload.reset();
        return 0;
    }
    const bool isFirst = upload.offset == 0;
    const bool isLast = size < piece.size();
    piece.resize(size);
    upload.hash.add(piece);
    upload.offset += size;
    if (isLast) {
        put(upload.path, fileVersion(upload.mode, fileDigest(upload.hash)), piece, isFirst);
        m_upload.reset();
    } else {
        m_send({{{"type", "chunk"}, {"isFirst", isFirst}}, piece});
    }
    return size;
}

void FolderSync::put(const QByteArray &path, const Version &version, const QByteArray &rest,
                     bool isWhole)
{
    m_send({{{"type", "put"},
             {"isFirst", isWhole},
             {"path", encodedPath(path)},
             {"version", version.toStdString()}},
            rest});
    noteBase(path, version);
}

std::optional<Clock::time_point> FolderSync::dueAt(bool hasRoom) const
{
    if (m_reclaimAt)
        return m_reclaimAt;
    return hasRoom && mayTransfer() && hasUnsent() ? Clock::now() : m_code.dueAt();
}

void FolderSync::catchUp(const Context &context)
{
    for (const QByteArray &path :
         m_code.update(LocalCode::Pace::AtOnce, context) + std::exchange(m_failed, {}).values())
        enqueue(path);
}

bool FolderSync::isAllSent() const
{
    return m_role == Role::Following && (m_code.problem() || !hasUnsent());
}

bool FolderSync::isBusy() const
{
    return !isAllSent() || (!m_code.problem() && (!m_filesToFetch.empty() || m_filesAwaited > 0));
}

void FolderSync::settle(const Context &context)
{
    catchUp(context);
    m_settling = Settling::NeedsRound;
}

bool FolderSync::isSettled() const
{
    return m_settling == Settling::Done && !isBusy();
}

void FolderSync::release()
{
    m_holdsUntil = {};
    for (const QByteArray &path : std::exchange(m_held, {}).keys())
        enqueue(path);
}

void FolderSync::publishState()
{
    SyncState state{m_role != Role::Displaced && isBusy(),
                    m_code.isPolling(),
                    m_role == Role::Displaced,
                    {},
                    m_code.problem()};
    for (auto held = m_held.keyBegin(); held != m_held.keyEnd(); ++held)
        state.held.append(QFile::decodeName(*held));
    if (std::exchange(m_publishedState, state) != state)
        m_publish(state);
}

} // namespace td::live
