#include "core/project/FolderScan.h"

#include "core/project/PythonText.h"
#include "core/project/ScriptImports.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace td {
namespace {

constexpr int kDeepestScan = 4;
constexpr qsizetype kMostFolders = 500;
constexpr qsizetype kMostPerFolder = 1000;
constexpr qsizetype kMostScanned = 10'000;
constexpr qsizetype kMostSources = 200;

QFileInfoList firstEntries(const QString &folder)
{
    QFileInfoList entries;
    QDirIterator iterator(folder, QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot);
    while (entries.size() < kMostPerFolder && iterator.hasNext())
        entries.append(iterator.nextFileInfo());
    std::ranges::sort(entries, {}, &QFileInfo::fileName);
    return entries;
}

bool isDataFolder(const QFileInfo &folder)
{
    static const QRegularExpression name(
        uR"(\A((.*[_-])?data(sets?)?|datasets?[_-].*|inputs?|数据集?)\z)"
        uR"(|\A(coco|imagenet|(fashion.?)?mnist|cifar|voc))"_s,
        QRegularExpression::CaseInsensitiveOption);
    if (!folder.fileName().contains(name))
        return false;
    const QFileInfoList entries = firstEntries(folder.filePath());
    const auto isCode = [](const QFileInfo &entry) { return entry.suffix() == u"py"; };
    const auto isData = [](const QFileInfo &entry) {
        static const QStringList others{u"yaml"_s, u"yml"_s, u"md"_s, u"sh"_s};
        return !others.contains(entry.suffix());
    };
    return std::ranges::none_of(entries, isCode) && std::ranges::any_of(entries, isData);
}

bool isResultFolder(const QFileInfo &folder)
{
    static const QRegularExpression name(
        uR"(\A(runs|outputs?|logs|wandb|mlruns|multirun|lightning_logs|work_dirs)\z)"_s);
    const auto isSource = [](const QFileInfo &entry) {
        static const QStringList suffixes{u"py"_s, u"sh"_s, u"yaml"_s, u"yml"_s, u"slurm"_s};
        return suffixes.contains(entry.suffix());
    };
    return folder.fileName().contains(name) &&
           std::ranges::none_of(firstEntries(folder.filePath()), isSource);
}

bool mayHoldCode(const QFileInfo &folder)
{
    static const QRegularExpression other(
        uR"(\A(__pycache__|node_modules|site-packages|build|dist|docs?|tests?|third_party)"
        uR"(|images|labels)\z)"_s);
    const QDir inside(folder.filePath());
    return !folder.isSymLink() && !folder.fileName().contains(other) && !isResultFolder(folder) &&
           !inside.exists(u"pyvenv.cfg"_s) && !inside.exists(u"conda-meta"_s);
}

void readSources(FolderScan &scan, const Context &context)
{
    static const QRegularExpression likelyScript(
        uR"((\A|/)(main|run|[^/]*(train|fine_?tun|sft))[^/]*\.py\z)"_s);
    static const QRegularExpression settings(uR"((\A|/)configs?/)"_s);
    QStringList sources = scan.files.filter(QRegularExpression(uR"(\.py\z)"_s));
    std::ranges::stable_sort(sources, {}, [](const QString &path) {
        return path.contains(settings) ? 2 : path.contains(likelyScript) ? 0 : 1;
    });
    // Past the limit, only the files that look least like a script are left unread.
    scan.isPartial |= sources.value(kMostSources).contains(likelyScript);
    for (const QString &path : sources.mid(0, kMostSources)) {
        if (!context.stop.stop_requested())
            scan.code[path] = pythonWithoutComments(scan.read(path));
    }
}

} // namespace

QString FolderScan::read(const QString &path) const
{
    return startOfTextFile(QDir(folder).filePath(path));
}

bool FolderScan::has(const QString &path) const
{
    return QFileInfo::exists(QDir(folder).filePath(path));
}

Result<FolderScan> scanFolder(const QString &folder, const Context &context)
{
    const QDir root(folder);
    FolderScan scan;
    scan.folder = folder;
    QStringList queue{QString()};
    for (qsizetype next = 0; next < queue.size(); ++next) {
        TD_CHECK(context.checkStop());
        if (next == kMostFolders || scan.files.size() >= kMostScanned) {
            scan.isPartial = true;
            break;
        }
        const QString prefix = queue[next];
        const QFileInfoList entries = firstEntries(root.filePath(prefix));
        scan.isPartial |= next == 0 && entries.size() == kMostPerFolder;
        for (const QFileInfo &entry : entries) {
            const QString path = prefix + entry.fileName();
            if (entry.isFile())
                scan.files.append(path);
            else if (next == 0 && isDataFolder(entry))
                scan.dataFolders.append(path);
            else if (next == 0 && isResultFolder(entry) && !QDir(entry.filePath()).isEmpty())
                scan.resultFolders.append(path);
            else if (path.count(u'/') + 1 < kDeepestScan && mayHoldCode(entry))
                queue.append(path + u'/');
        }
    }
    readSources(scan, context);
    TD_CHECK(context.checkStop());
    return scan;
}

} // namespace td
