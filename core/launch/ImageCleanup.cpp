#include "core/launch/ImageCleanup.h"

#include "core/base/Files.h"
#include "core/run/RunList.h"
#include "core/runtime/docker/Inventory.h"
#include "core/ship/DesktopCache.h"
#include "core/ship/LayerCache.h"

#include <QDir>

namespace td {
namespace {

// One name on each line, the latest last. The 1 is the format's version.
QString ownImagesPath()
{
    return userDataPath(u"own-images.1"_s);
}

QStringList ownImagesLatestFirst()
{
    const QByteArray text = readSmallFile(ownImagesPath(), 64 * kMiB).value_or(QByteArray());
    QStringList names = QString::fromUtf8(text).split(u'\n', Qt::SkipEmptyParts);
    std::ranges::reverse(names);
    names.removeDuplicates();
    return names;
}

Result<QHash<QString, QString>> imageIdsOn(Machine &machine, const Context &context)
{
    TD_TRY(platform, machine.platform(context));
    if (platform.docker)
        return imageIdsByName(*platform.docker, context);
    QHash<QString, QString> ids;
    TD_TRY(contents, platform.apptainer() ? platform.apptainer()->images().list(context)
                                          : ApptainerImages::Contents());
    for (const SquashedImage &squashed : std::as_const(contents.images)) {
        for (const QString &tag : squashed.image.tags)
            ids.insert(tag, squashed.image.id);
    }
    return ids;
}

Result<QStringList> findOldImages(Machine &machine, const Context &context)
{
    TD_TRY(ids, imageIdsOn(machine, context));
    TD_TRY(scheduler, machine.scheduler(context));
    TD_TRY(containers, scheduler->list({}, context));
    TD_TRY(runs, listRuns(machine, context));
    QSet<QString> needed;
    for (const Task &container : containers)
        needed.insert(container.imageId);
    for (const Run &run : runs) // Its dashboard needs the image after its container has gone.
        needed.insert(run.record.imageId);

    QSet<QString> projects;
    QStringList old;
    for (const QString &name : ownImagesLatestFirst()) {
        if (!ids.contains(name))
            continue;
        const QString project = name.section(u':', 0, 0);
        if (projects.contains(project) && !needed.contains(ids[name]))
            old.append(name);
        projects.insert(project);
    }
    return old;
}

} // namespace

void noteOwnImage(const QString &reference)
{
    QFile file(ownImagesPath());
    QDir().mkpath(QFileInfo(file).path());
    if (file.open(QIODevice::Append))
        file.write(reference.toUtf8() + '\n');
}

Result<ImageCleanup> findImageCleanup(Machine &machine, const QSet<QString> &ofRuns,
                                      const Context &context)
{
    TD_TRY(old, findOldImages(machine, context));
    if (machine.host().isLocal()) {
        old.removeIf([&ofRuns](const QString &name) { return ofRuns.contains(name); });
        return ImageCleanup{old, desktopCache::size(), desktopCache::kCapacity};
    }
    TD_TRY(cache, LayerCache::of(machine, context));
    TD_TRY(size, cache.size(context));
    return ImageCleanup{old, size, LayerCache::kCapacity};
}

Result<int> clearOldImages(Machine &machine, const QStringList &names, const Context &context)
{
    TD_TRY(platform, machine.platform(context));
    TD_TRY(old, findOldImages(machine, context));
    old.removeIf([&names](const QString &name) { return !names.contains(name); });
    if (platform.docker) {
        for (const QString &name : old)
            TD_CHECK(removeGently(*platform.docker, ObjectKind::Image, name, context));
    } else if (platform.apptainer()) {
        TD_CHECK(platform.apptainer()->images().remove(old, context));
    }
    return int(old.size());
}

Result<> clearShipCache(Machine &machine, const Context &context)
{
    if (machine.host().isLocal()) {
        desktopCache::clear();
        return {};
    }
    TD_TRY(cache, LayerCache::of(machine, context));
    return cache.clear(context);
}

} // namespace td
