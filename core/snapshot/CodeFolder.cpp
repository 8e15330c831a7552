#include "core/snapshot/CodeFolder.h"

#include "core/project/BuildContext.h"
#include "core/snapshot/Credentials.h"

#include <QDir>
#include <QSet>

#include <array>
#include <unistd.h>

namespace td {
namespace {

/// The paths in the code's folder that are mounted in a run, or that go as datasets.
QSet<QByteArray> mountedPaths(const Project &project, const QDir &folder)
{
    const Spec &spec = project.spec;
    QStringList paths{spec.outputs};
    for (const Mount &mount : spec.datasets + spec.mounts) {
        paths.append(mount.at);
        if (mount.origin == Mount::Origin::Local)
            paths.append(folder.relativeFilePath(project.resolve(mount.path)));
    }
    QSet<QByteArray> clean;
    for (const QString &path : std::as_const(paths))
        clean.insert(QFile::encodeName(QDir::cleanPath(path)));
    return clean;
}

Error codeTooBig(const CodeSize &size, const QString &folder, const QString &dockerignore)
{
    QStringList evidence;
    for (const CodePart &part : size.parts.mid(0, 5)) {
        evidence.append(Tr::tr("%1: %2 in %3")
                            .arg(part.name, formatBytes(part.bytes), formatFileCount(part.files)));
    }
    const QString &largest = size.parts.first().name;
    return Error{
        ErrorCode::InvalidInput,
        Tr::tr("The code in %1 is more than the %2 or %3 files that a snapshot takes, most "
               "of all in “%4”.")
            .arg(folder, formatBytes(kLargestCode), QString::number(kMostCodeFiles), largest),
        Tr::tr("Add that name to %1, or make it a dataset.").arg(dockerignore),
        evidence.join(u'\n')}
        .because(Reason::BigSnapshot, largest);
}

} // namespace

bool isToolFolder(const QByteArray &folder)
{
    return std::ranges::any_of(std::array{"/pyvenv.cfg", "/conda-meta", "/CACHEDIR.TAG"},
                               [&folder](const char *marker) {
                                   return ::access((folder + marker).constData(), F_OK) == 0;
                               });
}

bool isCacheName(QByteArrayView name)
{
    constexpr std::array<std::string_view, 6> kNames{"__pycache__", ".ipynb_checkpoints",
                                                     ".cache",      ".pytest_cache",
                                                     ".mypy_cache", ".ruff_cache"};
    return std::ranges::count(kNames, std::string_view(name.data(), size_t(name.size()))) > 0;
}

ScanRules::Verdict judgeByIgnoreList(const IgnoreList &ignored, const QString &path,
                                     FileEntry::Type type)
{
    using Verdict = ScanRules::Verdict;
    if (!ignored.ignores(path))
        return Verdict::Take;
    return type == FileEntry::Type::Folder && ignored.mayExceptIn(path) ? Verdict::LookInside
                                                                        : Verdict::Skip;
}

QString codeFolderOf(const Spec &spec)
{
    if (!spec.code.isEmpty())
        return spec.code;
    return spec.image.kind == ImageSource::Kind::Build ? spec.image.value : u"."_s;
}

Result<ScanRules> codeRulesOf(const Project &project)
{
    const QString folder = project.resolve(project.spec.code);
    if (!QFileInfo(folder).isDir()) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("The code folder %1 does not exist on this computer.").arg(folder),
                     Tr::tr("Correct its path; a relative one starts at the project's folder.")};
    }
    TD_TRY(ignored, IgnoreList::load(dockerignoreOf(project, folder)));
    const QSet<QByteArray> mounted = mountedPaths(project, folder);
    const QByteArray prefix = QFile::encodeName(folder) + '/';
    const auto judge = [=](const QByteArray &path, FileEntry::Type type) {
        const QByteArray name = baseName(path);
        // Old event files would show up among the curves of each new run.
        if (name == ".git" || name == ".env" || isCacheName(name) || name.contains(".tfevents.") ||
            mounted.contains(path) ||
            (type == FileEntry::Type::Folder && isToolFolder(prefix + path)))
            return ScanRules::Verdict::Skip;
        return judgeByIgnoreList(ignored, QFile::decodeName(path), type);
    };
    // It looks a good way past the limit, to be able to say where the files are.
    return ScanRules{judge, 4 * kMostCodeFiles};
}

Result<FolderContents> scanCode(const Project &project, const Context &context)
{
    TD_TRY(rules, codeRulesOf(project));
    return scanWithoutCredentials(project.resolve(project.spec.code), rules, context);
}

CodeSize measureCode(const FolderContents &contents)
{
    CodeSize size{.isCutShort = contents.isCutShort};
    QMap<QByteArray, CodePart> parts;
    for (const auto &[entry, changedNs] : contents.items) {
        const QByteArray name = entry.path.left(
            entry.path.indexOf('/') < 0 ? entry.path.size() : entry.path.indexOf('/'));
        const int files = entry.type == FileEntry::Type::Folder ? 0 : 1;
        CodePart &part = parts[name];
        if (part.name.isEmpty())
            part = {QFile::decodeName(name), files == 0 || name != entry.path};
        part.bytes += entry.size;
        part.files += files;
        size.bytes += entry.size;
        size.files += files;
    }
    size.parts = parts.values();
    const bool isByCount = size.isCutShort || size.files > kMostCodeFiles;
    std::ranges::stable_sort(size.parts, std::greater(),
                             isByCount ? &CodePart::files : &CodePart::bytes);
    return size;
}

Result<> checkCodeSize(const Project &project, const FolderContents &contents)
{
    if (const CodeSize size = measureCode(contents); size.isTooBig())
        return codeTooBig(size, contents.folder, dockerignoreOf(project, contents.folder));
    return {};
}

Result<LocalSnapshot> snapshotCode(const Project &project, const Context &context)
{
    TD_TRY(contents, scanCode(project, context));
    const QString folder = contents.folder;
    TD_CHECK(checkCodeSize(project, contents));
    warnOfLinksLeadingOut(contents, *context.report);
    TD_TRY(entries, digestFiles(std::move(contents), u"code"_s, context));
    return LocalSnapshot{Snapshot::of(std::move(entries), Sharing::BigFiles), folder};
}

} // namespace td
