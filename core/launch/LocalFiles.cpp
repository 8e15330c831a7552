#include "core/launch/LocalFiles.h"

#include "core/base/Concurrent.h"
#include "core/host/LocalHost.h"
#include "core/run/RunCode.h"
#include "core/snapshot/CodeFolder.h"
#include "core/snapshot/Credentials.h"

namespace td {
namespace {

/// Gives nothing if git fails, as it does outside a repository.
QByteArray askGit(const QString &folder, Command::Arguments arguments, const Context &context)
{
    // A cloned folder's own git settings must not get to run a program.
    const Command command =
        Command{"git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-C", folder}.add(
            arguments);
    const auto exit = LocalHost().run(command, context);
    return exit && exit->ok() ? exit->output : QByteArray();
}

LocalFiles readGit(const Project &project, const Context &context)
{
    const QString folder = project.resolve(project.spec.code);
    LocalFiles files;
    files.git.commit = QString::fromUtf8(askGit(folder, {"rev-parse", "HEAD"}, context)).trimmed();
    files.git.dirty = !files.git.commit.isEmpty() &&
                      !askGit(folder, {"status", "--porcelain", "-uno"}, context).isEmpty();
    if (files.git.dirty && !project.spec.code.isEmpty()) {
        files.patch = askGit(folder,
                             {"diff", "--no-ext-diff", "--no-textconv", "--no-color", "HEAD", "--",
                              ".", ":(exclude,glob)**/.env"},
                             context);
    }
    if (files.patch.size() > kMiB) // The snapshot has the changes all the same.
        files.patch.clear();
    return files;
}

} // namespace

Result<LocalFiles> readCode(const LaunchRequest &request, const Context &context)
{
    if (request.repeated && repeatsCode(request)) {
        const auto &[machine, run] = *request.repeated;
        TD_TRY(snapshot, readRunSnapshot(*machine, run, context));
        TD_TRY(patch, readRunPatch(*machine, run, context));
        return LocalFiles{LocalSnapshot{snapshot}, {}, run.record.git, patch};
    }
    const Project &project = request.project;
    Concurrent<LocalFiles> asking(context,
                                  [&project](const Context &own) { return readGit(project, own); });
    if (project.spec.code.isEmpty())
        return asking.wait();
    TD_TRY(code, snapshotCode(project, context));
    TD_TRY(files, asking.wait());
    files.code = std::move(code);
    return files;
}

bool repeatsCode(const LaunchRequest &request)
{
    return request.repeated && request.repeated->run.record.code &&
           !request.project.spec.code.isEmpty();
}

Result<LocalSnapshot> snapshotDataset(const QString &folder, const Context &context)
{
    TD_TRY(contents, scanWithoutCredentials(folder, {}, context));
    warnOfLinksLeadingOut(contents, *context.report);
    TD_TRY(entries, digestFiles(std::move(contents), u"dataset"_s, context));
    return LocalSnapshot{Snapshot::of(std::move(entries), Sharing::All), folder};
}

Result<DatasetVersions> readDatasets(const Project &project, bool uploads, const Context &context)
{
    DatasetVersions versions;
    for (qsizetype index = 0; index < project.spec.datasets.size(); ++index) {
        const Mount &dataset = project.spec.datasets[index];
        if (dataset.origin != Mount::Origin::Local)
            continue;
        const QString folder = project.resolve(dataset.path);
        if (uploads) {
            TD_TRY(version, snapshotDataset(folder, context));
            versions.insert(index, version);
        } else if (const auto contents = scanFolderContents(folder, {}, context)) {
            warnOfLinksLeadingOut(*contents, *context.report);
        }
    }
    return versions;
}

} // namespace td
