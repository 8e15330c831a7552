#include "core/snapshot/ImageInputs.h"

#include "core/base/Text.h"
#include "core/project/BuildContext.h"
#include "core/snapshot/CodeFolder.h"

#include <QDir>

namespace td {
namespace {

/// Scans the files of the build's context that match a pattern.
Result<FolderContents> scanMatching(const Project &project, const QStringList &patterns,
                                    const Context &context)
{
    using Verdict = ScanRules::Verdict;
    const QString folder = project.resolve(project.spec.image.value);
    TD_TRY(ignored, IgnoreList::load(dockerignoreOf(project, folder)));
    const IgnoreList wanted(patterns.join(u'\n').toUtf8());
    const auto judge = [&](const QByteArray &bytes, FileEntry::Type type) {
        const QString path = QFile::decodeName(bytes);
        if (wanted.ignores(path))
            return judgeByIgnoreList(ignored, path, type);
        const bool mayHoldSome = type == FileEntry::Type::Folder && wanted.mayIgnoreIn(path) &&
                                 judgeByIgnoreList(ignored, path, type) != Verdict::Skip;
        return mayHoldSome ? Verdict::LookInside : Verdict::Skip;
    };
    return scanFolderContents(folder, {judge}, context);
}

Result<LocalSnapshot> snapshotOf(FolderContents contents, const QString &key,
                                 const Context &context)
{
    const QString folder = contents.folder;
    TD_TRY(entries, digestFiles(std::move(contents), key, context));
    return LocalSnapshot{Snapshot::of(std::move(entries), Sharing::BigFiles), folder};
}

bool isChangedByTools(const FolderContents::Item &item)
{
    return std::ranges::any_of(item.entry.path.split('/'), [](const QByteArray &name) {
        return name == ".git" || isCacheName(name);
    });
}

} // namespace

QString ImageInputs::changeSince(const ImageInputs &before) const
{
    if (dockerfile != before.dockerfile)
        return Tr::tr("the Dockerfile has changed");
    if (settings != before.settings)
        return Tr::tr("its settings have changed");
    const QList<FileChange> changes = changesBetween(before.files, files);
    if (changes.isEmpty())
        return {};
    const QString first = QFile::decodeName(changes.first().path);
    return changes.size() == 1 ? Tr::tr("%1 has changed").arg(first)
                               : Tr::tr("%1 and %2 more have changed")
                                     .arg(first, QString::number(changes.size() - 1));
}

Result<ImageInputs> readImageInputs(const Project &project, const Dockerfile &dockerfile,
                                    const Context &context)
{
    const Spec &spec = project.spec;
    const QString dependencies =
        u"requirements*.txt requirements/*.txt constraints*.txt pyproject.toml setup.py setup.cfg "
        u"environment.yml environment.yaml uv.lock poetry.lock Pipfile Pipfile.lock"_s;
    QStringList patterns = dependencies.split(u' ') + dockerfile.uses.files + spec.image.watch;
    // A copy of the code that the snapshot does not cover is what the run would use.
    const bool isCovered =
        project.resolve(spec.code) == project.resolve(spec.image.value) &&
        (spec.workDir.isEmpty() || QDir::cleanPath(spec.workDir) == dockerfile.uses.workDir);
    if (dockerfile.uses.copiesCode && !isCovered)
        patterns.append(u"**"_s);
    TD_TRY(contents, scanMatching(project, patterns, context));
    std::erase_if(contents.items, isChangedByTools);
    TD_TRY(files, snapshotOf(std::move(contents), u"image inputs"_s, context));

    QStringList settings{spec.workDir};
    if (!spec.image.target.isEmpty())
        settings.append(spec.image.target);
    for (const auto &[name, value] : spec.image.arguments)
        settings.append(name + u'=' + value);
    return ImageInputs{sha256Hex(dockerfile.text), sha256Hex(settings.join(QChar::Null).toUtf8()),
                       files.snapshot};
}

Result<FolderContents> scanCopiedCode(const Project &project, const Context &context)
{
    const QString folder = project.resolve(project.spec.image.value);
    TD_TRY(ignored, IgnoreList::load(dockerignoreOf(project, folder)));
    const auto judge = [&](const QByteArray &path, FileEntry::Type type) {
        if (type == FileEntry::Type::Folder && isToolFolder(QFile::encodeName(folder) + '/' + path))
            return ScanRules::Verdict::Skip;
        return judgeByIgnoreList(ignored, QFile::decodeName(path), type);
    };
    return scanFolderContents(folder, {judge}, context);
}

Result<LocalSnapshot> snapshotBuildContext(const Project &project, const Dockerfile &dockerfile,
                                           const Context &context)
{
    const DockerfileUses &uses = dockerfile.uses;
    TD_TRY(contents,
           scanMatching(project, uses.readsAll() ? QStringList{u"**"_s} : uses.files, context));
    return snapshotOf(std::move(contents), u"build"_s, context);
}

} // namespace td
