#include "core/ship/Squash.h"

#include "core/base/Hash.h"
#include "core/base/Memo.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/host/LocalHost.h"
#include "core/ship/LayerStack.h"
#include "core/ship/Spool.h"

#include <QCoreApplication>
#include <QFile>
#include <QScopeGuard>
#include <QStandardPaths>

namespace td {
namespace {

Memo indexMemo(const QString &layer)
{
    return {"layer-indexes.1", {layer}};
}

// Every kernel and every squashfuse reads gzip, and its higher levels gain little.
Result<> makeSquashfs(const QString &path,
                      const std::function<Result<>(const ByteSink &)> &writeTar,
                      const Context &context)
{
    const QString partial = path + u'.' + randomHex(8);
    const auto cleanUp = qScopeGuard([&] { QFile::remove(partial); });
    // The bundle brings its own, since that of an older system cannot read a tar stream.
    const QString bundled =
        QStandardPaths::findExecutable(u"mksquashfs"_s, {QCoreApplication::applicationDirPath()});
    const QString program = bundled.isEmpty() ? u"mksquashfs"_s : bundled;
    const Command command{program,
                          "-",
                          partial,
                          "-tar",
                          "-comp",
                          "gzip",
                          "-Xcompression-level",
                          "3",
                          "-root-mode",
                          "755",
                          "-all-root",
                          "-noappend",
                          "-no-xattrs",
                          "-quiet",
                          "-no-progress"};
    LocalHost here;
    context.report->command(here.name(), command);
    TD_TRY(process, here.start(command, StreamMode::Piped, context));
    bool isTaken = true;
    const Result<> written = writeTar([&](const QByteArray &bytes) -> Result<> {
        process->send(bytes);
        TD_TRY(flushed, process->flush(context.stop));
        isTaken = flushed;
        return isTaken ? Result<>() : Error();
    });
    if (!written && isTaken)
        return written;
    process->closeInput();
    TD_TRY(exit, process->finish(context.stop));
    if (exit.ok() && isTaken && (QFile::rename(partial, path) || QFile::exists(path)))
        return {};
    if (exit.code == 127 || exit.errors.contains("invalid option")) {
        return Error{
            ErrorCode::InvalidInput,
            Tr::tr("This computer needs mksquashfs 4.5 or newer to make an image for Apptainer."),
            Tr::tr("Install it (on Debian or Ubuntu: sudo apt install squashfs-tools).")};
    }
    return commandFailed(command, exit, Tr::tr("The image could not be converted for Apptainer."),
                         Tr::tr("Check the free space in %1.").arg(path.section(u'/', 0, -2)));
}

/// Goes through an image's layers from the bottom up, and reads only those that it has to.
class Squasher
{
public:
    Squasher(const QStringList &layers, const Context &context)
        : m_layers(layers), m_context(context)
    {}

    /// A layer below a part counts only for its paths, which say what the part has to delete.
    Result<> open(const QList<ImagePart> &parts, const OpenLayers &openLayers)
    {
        Positions wanted;
        for (qsizetype position = 0; position < parts.last().to; ++position) {
            const bool isInPart = std::ranges::any_of(parts, [position](const ImagePart &part) {
                return part.from <= position && position < part.to;
            });
            const auto known =
                isInPart ? std::nullopt
                         : layerIndexFromBytes(
                               indexMemo(m_layers[position]).read().value_or(QByteArray()));
            if (known)
                m_known.insert(position, *known);
            else
                wanted.append(position);
        }
        TD_TRY(source, openLayers(wanted, m_context));
        m_source = std::move(source);
        for (const qsizetype position : std::as_const(wanted))
            m_progress.total += m_source->expectedSize(position);
        return {};
    }

    Result<> make(const ImagePart &part, const QString &path)
    {
        while (m_next < part.from) {
            Spool spool;
            TD_CHECK(addNext(spool));
        }
        m_stack.beginPart();
        Spool spool;
        QList<ByteSource> sources;
        while (m_next < part.to) {
            TD_TRY(range, addNext(spool));
            sources.append([this, source = spool.read(range)] {
                Result<QByteArray> piece = source();
                m_progress.done += piece.value_or(QByteArray()).size();
                m_context.report->bytes(
                    {m_progress.done, std::max(m_progress.done, m_progress.total)});
                return piece;
            });
        }
        return makeSquashfs(
            path, [&](const ByteSink &sink) { return m_stack.writePart(sources, sink); },
            m_context);
    }

private:
    Result<Spool::Range> addNext(Spool &spool)
    {
        const qsizetype position = m_next++;
        if (m_known.contains(position)) {
            m_stack.add(m_known.take(position));
            return Spool::Range();
        }
        const qint64 start = spool.size();
        Hash hash(Hash::Kind::Sha256);
        const auto keep = [&](const QByteArray &bytes) -> Result<> {
            TD_CHECK(m_context.checkStop());
            hash.add(bytes);
            return spool.append(bytes);
        };
        TD_CHECK(m_source->read(position, keep));
        if (hash.hex() != m_layers[position].toLatin1())
            return malformedImage(Tr::tr("A layer does not have the digest that its image names."));
        const Spool::Range range{start, spool.size() - start};
        TD_TRY(index, indexLayer(spool.read(range)));
        indexMemo(m_layers[position]).write(layerIndexToBytes(index));
        m_stack.add(index);
        return range;
    }

    const QStringList &m_layers;
    const Context &m_context;
    std::unique_ptr<LayerSource> m_source;
    QMap<qsizetype, LayerIndex> m_known;
    LayerStack m_stack;
    qsizetype m_next = 0;
    ByteProgress m_progress;
};

} // namespace

QList<ImagePart> planImageParts(const QStringList &layers, qsizetype baseDepth,
                                const QSet<QString> &present)
{
    constexpr qsizetype kTopLayers = 3;
    QStringList chain{u"0"_s};
    for (const QString &layer : layers)
        chain.append(sha256Hex((chain.last() + layer).toLatin1()).left(24));
    const auto partOf = [&chain](qsizetype from, qsizetype to) {
        return ImagePart{from, to, u"%1-%2.sqfs"_s.arg(chain[from], chain[to])};
    };
    QList<ImagePart> parts;
    for (qsizetype from = 0; from < layers.size(); from = parts.last().to) {
        qsizetype to = layers.size();
        while (to > from && !present.contains(partOf(from, to).name))
            --to;
        if (to == from)
            to = from < baseDepth ? baseDepth : std::max(from + 1, layers.size() - kTopLayers);
        parts.append(partOf(from, to));
    }
    return parts;
}

Result<> squashParts(const QStringList &layers, const QList<ImagePart> &parts,
                     const OpenLayers &open, const QString &folder, const Context &context)
{
    QList<ImagePart> missing = parts;
    missing.removeIf(
        [&folder](const ImagePart &part) { return QFile::exists(folder + u'/' + part.name); });
    if (missing.isEmpty())
        return {};
    Squasher squasher(layers, context);
    TD_CHECK(squasher.open(missing, open));
    for (const ImagePart &part : std::as_const(missing))
        TD_CHECK(squasher.make(part, folder + u'/' + part.name));
    return {};
}

} // namespace td
