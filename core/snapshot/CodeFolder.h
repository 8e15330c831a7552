#pragma once

#include "core/base/Units.h"
#include "core/project/IgnoreList.h"
#include "core/project/Project.h"
#include "core/snapshot/LocalSnapshot.h"
#include "core/snapshot/Scan.h"

/// What a snapshot of a project's code takes.
namespace td {

constexpr qint64 kLargestCode = 4'000'000'000;
constexpr qint64 kMostCodeFiles = 50'000;

/// Whether the name is that of a cache, which is neither code nor a result.
bool isCacheName(QByteArrayView name);
/// Whether a tool has marked the folder as a virtual environment or a cache.
bool isToolFolder(const QByteArray &folder);
/// What a build would do with this entry of its context.
ScanRules::Verdict judgeByIgnoreList(const IgnoreList &ignored, const QString &path,
                                     FileEntry::Type type);

/// The spec's `code`, or what stands for that where the image cannot hold the code.
QString codeFolderOf(const Spec &spec);

/// All rules but that for credentials. They judge an entry by itself, and not the folders above it.
Result<ScanRules> codeRulesOf(const Project &project);
Result<FolderContents> scanCode(const Project &project, const Context &context);

/// A file or folder at the top of the code, with all that is in it.
struct CodePart
{
    QString name;
    bool isFolder = false;
    qint64 bytes = 0;
    qint64 files = 0;
};

struct CodeSize
{
    qint64 bytes = 0;
    qint64 files = 0;
    bool isCutShort = false;    ///< There is even more.
    QList<CodePart> parts = {}; ///< The largest first; by their files if those are too many.

    [[nodiscard]] bool isTooBig() const
    {
        return isCutShort || bytes > kLargestCode || files > kMostCodeFiles;
    }
};

CodeSize measureCode(const FolderContents &contents);

/// Fails with Reason::BigSnapshot if the code is past a limit.
Result<> checkCodeSize(const Project &project, const FolderContents &contents);

/// Fails with Reason::BigSnapshot, before any file is read, if the code is past a limit.
Result<LocalSnapshot> snapshotCode(const Project &project, const Context &context);

} // namespace td
