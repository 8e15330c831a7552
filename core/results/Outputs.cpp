#include "core/results/Outputs.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/checkpoint/FileRole.h"
#include "core/host/LocalHost.h"
#include "core/sync/OpenFolder.h"
#include "core/sync/TimeGrain.h"

#include <QDir>

namespace td {
namespace {

Output outputOfFile(const FileEntry &file, const Listing &here)
{
    Output output{{file, Shape::File, {file}}};
    output.home = homeOf(output.files, here);
    return output;
}

/// A writer that empties a checkpoint's folder and begins with the config leaves loose files, which
/// must not replace those in the good copy.
void markRemains(QList<Output> &outputs, const Listing &server, const Listing &here)
{
    const auto isAtStake = [](const Output &output) {
        return output.home == Home::Older && !output.isCheckpoint && !output.isPart();
    };
    if (std::ranges::none_of(outputs, isAtStake))
        return;
    const auto isWeights = [](const FileEntry &file) { return roleOf(file) == FileRole::Weights; };
    QSet<QByteArray> gutted;
    for (const CheckpointFiles &copy : findCheckpoints(here)) {
        if (copy.shape == Shape::Folder && std::ranges::any_of(copy.files, isWeights) &&
            std::ranges::none_of(entriesBelow(server, copy.entry.path), isWeights))
            gutted.insert(copy.entry.path);
    }
    for (Output &output : outputs) {
        if (isAtStake(output) && isAmong(output.entry.path, gutted))
            output.flaw = Flaw::NoWeights;
    }
}

} // namespace

Home homeOf(const Listing &files, const Listing &here)
{
    qsizetype same = 0;
    qsizetype present = 0;
    for (const FileEntry &file : files) {
        const FileEntry *copy = findEntry(here, file.path);
        if (!copy || copy->type != file.type)
            continue;
        ++present;
        const bool isLink = file.type == FileEntry::Type::Link;
        same += (isLink ? file.linkTarget == copy->linkTarget : isSameVersion(file, *copy)) ? 1 : 0;
    }
    return same == files.size() ? Home::Yes : present > same ? Home::Older : Home::No;
}

QList<Output> outputsOf(const Listing &server, const Listing &here)
{
    QList<Output> outputs;
    QSet<QByteArray> taken;
    QSet<QByteArray> modelFolders;
    const QList<CheckpointFiles> checkpoints = findCheckpoints(server);
    const QSet<QByteArray> halfRemoved = findHalfRemoved(checkpoints, server);
    for (const CheckpointFiles &found : checkpoints) {
        Output whole{found};
        whole.home = homeOf(found.files, here);
        whole.flaw = flawOf(found, whole.home == Home::Yes ? Listing() : here);
        if (whole.flaw == Flaw::None && halfRemoved.contains(found.entry.path))
            whole.flaw = Flaw::Unfinished;
        whole.isCompanion = found.shape != Shape::Folder && roleOf(found.entry) == FileRole::State;
        whole.isCheckpoint = !whole.isCompanion && whole.flaw != Flaw::NoWeights;
        if (whole.isCheckpoint)
            modelFolders.insert(parentPath(found.entry.path));
        outputs.append(whole);
        for (const FileEntry &file : found.files) {
            taken.insert(file.path);
            if (file.path != found.entry.path) {
                outputs.append(outputOfFile(file, here));
                outputs.last().partOf = found.entry.path;
            }
        }
    }
    for (const FileEntry &file : server) {
        if (file.type == FileEntry::Type::Folder || taken.contains(file.path))
            continue;
        outputs.append(outputOfFile(file, here));
        outputs.last().isCompanion =
            modelFolders.contains(parentPath(file.path)) && roleOf(file) == FileRole::Companion;
    }
    markRemains(outputs, server, here);
    std::ranges::sort(outputs, {}, [](const Output &one) -> auto & { return one.entry.path; });
    return outputs;
}

Result<Listing> listCopies(const QString &folder, const Listing &server, const Context &context)
{
    if (folder.isEmpty() || !QFileInfo(folder).isDir())
        return Listing();
    LocalHost desktop;
    const QString path = QDir(folder).absolutePath();
    TD_TRY(here, listFiles(desktop, path, context.quiet()));
    TD_CHECK(unmaskEarlierVersions(server, here, desktop, QFile::encodeName(path), context));
    return here;
}

Result<OutputListing> listOutputs(ResultSource &source, const QString &localFolder,
                                  const Context &context)
{
    TD_TRY(server, source.list(context));
    TD_TRY(here, listCopies(localFolder, server.entries, context));
    return OutputListing{server.entries, here, outputsOf(server.entries, here), server.problem};
}

OutputFilter::OutputFilter(const QStringList &patterns)
{
    for (const QString &pattern : patterns) {
        (pattern.contains(u'/') ? m_forPaths : m_forNames)
            .append(QRegularExpression::fromWildcard(pattern, Qt::CaseSensitive));
    }
}

bool OutputFilter::matches(const Output &output) const
{
    if (m_forPaths.isEmpty() && m_forNames.isEmpty())
        return output.isCheckpoint || output.isCompanion;
    const auto fitsAny = [](const QList<QRegularExpression> &patterns, const QByteArray &bytes) {
        return std::ranges::any_of(patterns,
                                   [text = QString::fromUtf8(bytes)](const auto &pattern) {
                                       return text.contains(pattern);
                                   });
    };
    return fitsAny(m_forPaths, output.entry.path) ||
           fitsAny(m_forNames, baseName(output.entry.path));
}

const Output *newestCheckpoint(const QList<Output> &outputs)
{
    const Output *newest = nullptr;
    for (const Output &output : outputs) {
        if (output.isUsable() && (!newest || output.entry.modifiedNs >= newest->entry.modifiedNs))
            newest = &output;
    }
    return newest;
}

QString FileCount::toText() const
{
    return files == 1 ? Tr::tr("one file, %1").arg(formatBytes(bytes))
                      : Tr::tr("%1 files, %2").arg(QString::number(files), formatBytes(bytes));
}

FileCount countFiles(const QList<Output> &outputs)
{
    FileCount count;
    for (const Output &output : outputs) {
        if (!output.isPart())
            count = {count.files + output.files.size(), count.bytes + output.entry.size};
    }
    return count;
}

QStringList describeOutputs(QList<Output> outputs, qsizetype most)
{
    constexpr qsizetype kLongestPath = 100;
    std::ranges::stable_sort(outputs, std::greater(), [](const Output &output) {
        return std::pair(output.isCheckpoint, output.entry.size);
    });
    QStringList lines;
    for (const Output &output : outputs.mid(0, most)) {
        const QString path = withoutControls(output.entry.displayPath()).replace(u'\n', u' ');
        lines.append(u"%1 (%2)"_s.arg(path.right(kLongestPath), formatBytes(output.entry.size)));
    }
    if (outputs.size() > most)
        lines.append(Tr::tr("and %1 more").arg(outputs.size() - most));
    return lines;
}

} // namespace td
