#include "core/snapshot/ObjectUpload.h"

#include "core/base/TarWriter.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/host/PackedInput.h"
#include "core/snapshot/Scan.h"
#include "core/sync/LocalFile.h"

#include <fcntl.h>

namespace td {
namespace {

// A file up to this size goes in a batch. A bigger one goes by itself, can be resumed, and keeps
// its holes.
constexpr qint64 kBiggestBatched = kMiB;
constexpr qint64 kObjectBatch = 16 * kMiB;

Fd openObjectSource(const QByteArray &path)
{
    return Fd(::open(path.constData(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
}

class ObjectSender
{
public:
    ObjectSender(Process &process, const LocalSnapshot &source, const ObjectUpload &upload,
                 const Context &context)
        : m_input(process, upload.codec, context.stop),
          m_source(source),
          m_upload(upload),
          m_context(context)
    {
        for (const SnapshotEntry *file : upload.files)
            m_progress.total += file->size;
    }

    Result<Exit> run()
    {
        for (const SnapshotEntry *file : m_upload.files) {
            if (!m_isTaken)
                break;
            if (file->size > kBiggestBatched) {
                TD_CHECK(sendBig(*file));
                continue;
            }
            TD_CHECK(appendObject(m_batch, ".", m_source, *file));
            advance(file->size);
            if (m_batch.size() > kObjectBatch)
                TD_CHECK(sendBatch());
        }
        TD_CHECK(sendBatch());
        TD_CHECK(write("end\n"));
        return m_input.finish();
    }

private:
    Result<> write(const QByteArray &bytes)
    {
        TD_TRY(isTaken, m_input.write(bytes));
        m_isTaken = isTaken;
        return m_context.checkStop();
    }

    void advance(qint64 bytes)
    {
        m_progress.done += bytes;
        m_context.report->bytes(m_progress);
    }

    Result<> sendBatch()
    {
        if (m_batch.isEmpty())
            return {};
        endTar(m_batch);
        TD_CHECK(write("batch " + QByteArray::number(m_batch.size()) + '\n'));
        TD_CHECK(write(std::exchange(m_batch, {})));
        return write("keep\n");
    }

    Result<> sendBig(const SnapshotEntry &file)
    {
        const QByteArray path = m_source.pathOf(file);
        const Fd source = openObjectSource(path);
        ObjectPart part = m_upload.parts.value(file.contents);
        part.size = std::min(part.size, file.size);
        TD_CHECK(write(QByteArrayList{"file", QByteArray::number(file.size), file.contents,
                                      QByteArray::number(part.size), part.name}
                           .join(' ') +
                       '\n'));
        Hash hash(Hash::Kind::Sha256);
        TD_CHECK(hashStart(source, part.size, hash, m_context.stop));
        advance(part.size);
        for (qint64 offset = part.size; offset < file.size && m_isTaken; offset += kMiB) {
            QByteArray piece;
            if (!readAt(source, offset, std::min(kMiB, file.size - offset), piece))
                break;
            hash.add(piece);
            TD_CHECK(write(piece));
            advance(piece.size());
        }
        if (m_isTaken && !hash.hex().startsWith(file.digest()))
            return keepsChanging(QFile::decodeName(path));
        return write("place " + QByteArray::number(file.mode, 8) + ' ' +
                     decimalSeconds(file.modifiedNs) + '\n');
    }

    PackedInput m_input;
    const LocalSnapshot &m_source;
    const ObjectUpload &m_upload;
    const Context &m_context;
    QByteArray m_batch;
    ByteProgress m_progress;
    bool m_isTaken = true;
};

} // namespace

Result<> appendObject(QByteArray &tar, const QByteArray &folder, const LocalSnapshot &source,
                      const SnapshotEntry &file)
{
    const QByteArray path = source.pathOf(file);
    appendTarHeader(tar, {folder + '/' + file.contents, TarHeader::Type::File, file.size,
                          file.modifiedNs, file.mode});
    const qsizetype start = tar.size();
    const Fd opened = openObjectSource(path);
    Hash hash(Hash::Kind::Sha256);
    if (opened && readAt(opened, 0, file.size, tar))
        hash.add(QByteArrayView(tar).sliced(start));
    if (!hash.hex().startsWith(file.digest()))
        return keepsChanging(QFile::decodeName(path));
    padTar(tar);
    return {};
}

Result<> uploadObjects(Host &host, const LocalSnapshot &source, const ObjectUpload &upload,
                       const Context &context)
{
    const Command command =
        Command::script(Script::load("snapshot-receive"),
                        {upload.store, randomHex(12), kCodecNames.name(upload.codec)});
    context.report->command(host.name(), command);
    TD_TRY(process, host.start(command, StreamMode::Piped, context));
    TD_TRY(exit, ObjectSender(*process, source, upload, context).run());
    return exit.ok() ? Result<>() : cannotStore(command, exit, upload.store, host.name());
}

Error cannotStore(const Command &command, const Exit &exit, const QString &store,
                  const QString &server)
{
    Error error = commandFailed(
        command, exit, Tr::tr("Cannot store the files in %1 on %2.").arg(store, server),
        Tr::tr("Check the free space and your quota there. The disk has to allow hard links; if "
               "it does not, edit the server and choose another folder for runs."));
    if (exit.errors.contains("No space left") || exit.errors.contains("quota exceeded"))
        error.code = ErrorCode::NoSpace;
    return error;
}

} // namespace td
