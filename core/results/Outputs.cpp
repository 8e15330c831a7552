#include "core/results/Outputs.h"

#include "core/base/Tr.h"
#include "core/host/LocalHost.h"
#include "core/run/RunOutputs.h"
#include "core/sync/OpenFolder.h"
#include "core/sync/Plan.h"
#include "core/sync/TimeGrain.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace td {
namespace {

bool looksLikeCheckpoint(const FileEntry &entry)
{
    static const QRegularExpression file(
        uR"(\.(pt|pth|pth\.tar|ckpt|safetensors|h5|hdf5|keras|npz)\z|\Apytorch_model.*\.bin\z|ckpt.*\.(index|data-\d+-of-\d+)\z)"_s);
    static const QRegularExpression folder(
        uR"((ckpt|checkpoint|epoch|step)[-_=]?\d+|\.ckpt\z|saved_?model\z)"_s);
    const QString name = QString::fromUtf8(baseName(entry.path)).toLower();
    return entry.type != FileEntry::Type::Link &&
           name.contains(entry.type == FileEntry::Type::File ? file : folder);
}

Home homeOf(const Listing &files, const Listing &here)
{
    qsizetype same = 0;
    qsizetype present = 0;
    for (const FileEntry &file : files) {
        const FileEntry *copy = findEntry(here, file.path);
        present += copy ? 1 : 0;
        same += copy && (file.type == FileEntry::Type::Link || isSameVersion(file, *copy)) ? 1 : 0;
    }
    if (present < files.size() || files.isEmpty())
        return Home::No;
    return same == files.size() ? Home::Yes : Home::Older;
}

} // namespace

QList<Output> outputsOf(const Listing &server, const Listing &here)
{
    QList<Output> outputs;
    QHash<QByteArray, qsizetype> holders; // For each folder in a checkpoint, that one's index.
    for (const FileEntry &entry : server) {
        const qsizetype holder = holders.value(parentPath(entry.path), -1);
        const bool isCheckpoint = holder < 0 && looksLikeCheckpoint(entry);
        if (entry.type != FileEntry::Type::Folder) {
            outputs.append({entry, {entry}, isCheckpoint});
            if (holder >= 0) {
                Output &whole = outputs[holder];
                whole.files.append(entry);
                whole.entry.size += entry.size;
                whole.entry.modifiedNs = std::max(
                    whole.files.size() == 1 ? 0 : whole.entry.modifiedNs, entry.modifiedNs);
            }
        } else if (isCheckpoint) {
            holders.insert(entry.path, outputs.size());
            outputs.append({entry, {}, true});
            outputs.last().entry.size = 0;
        } else if (holder >= 0) {
            holders.insert(entry.path, holder);
        }
    }
    outputs.removeIf([](const Output &output) { return output.files.isEmpty(); });
    for (Output &output : outputs)
        output.home = homeOf(output.files, here);
    return outputs;
}

Result<QList<Output>> listOutputs(Host &host, const Run &run, const QString &localFolder,
                                  const Context &context)
{
    TD_TRY(server, listResults(host, run, context));
    LocalHost desktop;
    TD_TRY(here, QFileInfo(localFolder).isDir() ? listFiles(desktop, localFolder, context.quiet())
                                                : Listing());
    TD_CHECK(unmaskEarlierVersions(server, here, desktop, QFile::encodeName(localFolder), context));
    return outputsOf(server, here);
}

bool matches(const Output &output, const QStringList &patterns)
{
    if (patterns.isEmpty())
        return output.isCheckpoint;
    return std::ranges::any_of(patterns, [&output](const QString &pattern) {
        const QByteArray &path = output.entry.path;
        return QRegularExpression::fromWildcard(pattern, Qt::CaseSensitive)
            .match(QString::fromUtf8(pattern.contains(u'/') ? path : baseName(path)))
            .hasMatch();
    });
}

const Output *newestCheckpoint(const QList<Output> &outputs)
{
    const Output *newest = nullptr;
    for (const Output &output : outputs) {
        if (output.isCheckpoint && (!newest || output.entry.modifiedNs >= newest->entry.modifiedNs))
            newest = &output;
    }
    return newest;
}

} // namespace td
