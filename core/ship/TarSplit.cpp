#include "core/ship/TarSplit.h"

#include "core/ship/LayerSource.h"
#include "core/ship/Spool.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace td {
namespace {

/// One spelling for a path. libarchive composes accents in the names that it reads.
QByteArray pathKey(const QByteArray &path)
{
    QByteArrayList parts = path.split('/');
    parts.removeIf([](const QByteArray &part) { return part.isEmpty() || part == "."; });
    const QByteArray joined = parts.join('/');
    return joined.isValidUtf8()
               ? QString::fromUtf8(joined).normalized(QString::NormalizationForm_C).toUtf8()
               : joined;
}

/// Bytes of the tar as they are, or the place of a file's contents.
struct SplitEntry
{
    QByteArray bytes = {};
    QByteArray file = {};
    qint64 fileSize = 0;
};

Result<SplitEntry> parseSplitLine(const QByteArray &line)
{
    enum class Type { File = 1, Bytes = 2 };
    const QJsonObject entry = QJsonDocument::fromJson(line).object();
    const auto decoded = [&entry](QStringView key) {
        return QByteArray::fromBase64(entry.value(key).toString().toLatin1());
    };
    switch (Type(entry.value(u"type").toInt())) {
    case Type::Bytes:
        return SplitEntry{decoded(u"payload")};
    case Type::File:
        return SplitEntry{{},
                          entry.contains(u"name_raw") ? decoded(u"name_raw")
                                                      : entry.value(u"name").toString().toUtf8(),
                          entry.value(u"size").toInteger()};
    }
    return malformedImage(QString::fromUtf8(line.left(200)));
}

Result<> readSplit(const QByteArray &split, const std::function<Result<>(const SplitEntry &)> &take)
{
    QByteArray unread;
    return unpackLayer(sourceOf(split), [&](const QByteArray &piece) -> Result<> {
        unread += piece;
        for (qsizetype end = 0; (end = unread.indexOf('\n')) >= 0; unread.remove(0, end + 1)) {
            TD_TRY(entry, parseSplitLine(unread.left(end)));
            TD_CHECK(take(entry));
        }
        return {};
    });
}

class Joiner
{
public:
    Joiner(const NextFile &next, const ByteSink &sink) : m_next(next), m_sink(sink) {}

    Result<> take(const SplitEntry &entry)
    {
        return entry.fileSize > 0 ? writeFile(pathKey(entry.file)) : m_sink(entry.bytes);
    }

private:
    Result<> writeFile(const QByteArray &wanted)
    {
        while (!m_early.contains(wanted)) {
            TD_TRY(file, m_next());
            if (!file)
                return malformedImage(QString::fromUtf8(wanted));
            const QByteArray path = pathKey(file->path);
            if (!file->hardLinkTo.isEmpty()) {
                m_early.insert(path, m_early.value(pathKey(file->hardLinkTo)));
            } else if (path == wanted) {
                return drain(file->contents, m_sink);
            } else {
                TD_TRY(range, m_spool.add(file->contents));
                m_early.insert(path, range);
            }
        }
        return drain(m_spool.read(m_early.value(wanted)), m_sink);
    }

    const NextFile &m_next;
    const ByteSink &m_sink;
    Spool m_spool;
    QHash<QByteArray, Spool::Range> m_early; ///< Files that came before their turn.
};

} // namespace

Result<> joinTarSplit(const QByteArray &split, const NextFile &next, const ByteSink &sink)
{
    Joiner joiner(next, sink);
    return readSplit(split, std::bind_front(&Joiner::take, &joiner));
}

Result<qint64> joinedSize(const QByteArray &split)
{
    qint64 size = 0;
    TD_CHECK(readSplit(split, [&size](const SplitEntry &entry) {
        size += entry.bytes.size() + entry.fileSize;
        return Result<>();
    }));
    return size;
}

} // namespace td
