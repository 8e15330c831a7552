#include "core/project/BuildContext.h"

#include "core/base/Tr.h"
#include "core/base/Units.h"

#include <QDirIterator>

namespace td {

QString dockerignoreOf(const Project &project, const QString &folder)
{
    const QString own = project.dockerfile() + u".dockerignore"_s;
    const bool isBuilt = project.spec.image.kind == ImageSource::Kind::Build &&
                         project.resolve(project.spec.image.value) == folder;
    return isBuilt && QFileInfo::exists(own) ? own : folder + u"/.dockerignore"_s;
}

Result<FolderSize> measureFolder(const QString &folder, const IgnoreList &ignored, qint64 enough,
                                 const Context &context)
{
    FolderSize size;
    for (QStringList pending{QString()}; !pending.isEmpty() && size.bytes <= enough;) {
        const QString prefix = pending.takeFirst();
        QDirIterator entries(folder + u'/' + prefix, QDir::Files | QDir::Dirs | QDir::Hidden |
                                                         QDir::NoDotAndDotDot | QDir::NoSymLinks);
        while (entries.hasNext()) {
            TD_CHECK(context.checkStop());
            const QFileInfo entry = entries.nextFileInfo();
            const QString path = prefix + entry.fileName();
            if (entry.isDir()) {
                if (!ignored.ignores(path) || ignored.mayExceptIn(path))
                    pending.append(path + u'/');
            } else if (!ignored.ignores(path)) {
                size.bytes += entry.size();
                size.parts[path.section(u'/', 0, 0)] += entry.size();
            }
        }
    }
    return size;
}

Result<> checkBuildContext(const Project &project, const Context &context)
{
    if (project.spec.image.kind != ImageSource::Kind::Build)
        return {};
    const QString folder = project.resolve(project.spec.image.value);
    const QString list = dockerignoreOf(project, folder);
    const IgnoreList ignored = IgnoreList::load(list).value_or(IgnoreList());
    TD_TRY(size, measureFolder(folder, ignored, 4 * kGiB, context));
    if (size.bytes <= kGiB)
        return {};

    QStringList names = size.parts.keys();
    std::ranges::stable_sort(names, std::greater(),
                             [&size](const QString &name) { return size.parts[name]; });
    QStringList evidence;
    for (const QString &name : names.mid(0, 5))
        evidence.append(u"%1: %2"_s.arg(name, formatBytes(size.parts[name])));
    context.report->warning(Error{
        ErrorCode::Warning,
        Tr::tr("The build would copy at least %1 to Docker, most of all from “%2”.")
            .arg(formatBytes(size.bytes), names.first()),
        Tr::tr("If the image does not need it, add that name to %1. Data is better as a dataset, "
               "which is uploaded once.")
            .arg(list),
        evidence.join(u'\n')}
                                .because(Reason::BigBuildContext, names.first()));
    return {};
}

} // namespace td
