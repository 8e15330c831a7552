#include "core/ship/TargetState.h"

#include "core/base/Units.h"
#include "core/host/PackedInput.h"

#include <QRegularExpression>

namespace td {
namespace {

QList<CachedLayer> parseCache(const QByteArray &listing)
{
    static const QRegularExpression row(uR"(^\S+ (\d{1,15}) ([0-9a-f]{64})(\.new|\.part)?$)"_s,
                                        QRegularExpression::MultilineOption);
    QList<CachedLayer> cache;
    for (const auto &match : row.globalMatch(QString::fromUtf8(listing)))
        cache.append({match.captured(2), match.captured(1).toLongLong(),
                      match.captured(3) != u".part", match.captured(3).isEmpty()});
    return cache;
}

} // namespace

TargetState::Overlap TargetState::bestOverlap(const QStringList &layers) const
{
    Overlap best;
    for (const Stack &image : images) {
        const qsizetype depth = std::ranges::mismatch(layers, image.layers).in1 - layers.begin();
        if (depth > best.depth)
            best = {depth, image};
    }
    return best;
}

CachedLayer TargetState::cached(const QString &layer) const
{
    CachedLayer best{layer};
    for (const CachedLayer &file : cache) {
        if (file.layer == layer && !best.whole)
            best = file;
    }
    return best;
}

TargetState parseTargetState(const QByteArray &output)
{
    const QByteArrayList sections = output.split('\0');
    TargetState targetState{
        kCodecNames.find(QString::fromUtf8(sections[0].trimmed())).value_or(Codec::None),
        parseFilesystem(sections.value(1)),
        parseFilesystem(sections.value(2)),
        parseCache(sections.value(3)),
        {}};
    for (const QString &line :
         QString::fromUtf8(sections.value(4)).split(u'\n', Qt::SkipEmptyParts)) {
        QStringList words = line.split(u' ').replaceInStrings(u"sha256:", u"");
        const QString id = u"sha256:"_s + words.takeFirst();
        targetState.images.append({id, words});
    }
    return targetState;
}

Result<TargetState> readTargetState(const Docker &docker, const QString &cacheFolder,
                                    const Context &context)
{
    const QString images = docker.engine().imageFolder();
    TD_TRY(process, docker.startScript(Script::load("docker/target-state"), {cacheFolder, images},
                                       StreamMode::Plain, context));
    TD_TRY(exit, process->finish(context.stop));
    if (exit.ok())
        return parseTargetState(exit.output);
    return docker.failed({"docker", "images"}, exit,
                         Tr::tr("Docker on %1 cannot list what it holds.").arg(docker.hostName()));
}

} // namespace td
