#include "core/diagnosis/Changes.h"

#include "core/base/Files.h"

#include <QDir>
#include <QMap>
#include <QRegularExpression>
#include <QSet>

namespace td::diagnosis {
namespace {

QString parentOf(const QString &path)
{
    return path.left(path.lastIndexOf(u'/'));
}

void addAncestors(QSet<QString> &folders, const QString &path)
{
    for (QString folder = parentOf(path); !folder.isEmpty() && !folders.contains(folder);
         folder = parentOf(folder))
        folders.insert(folder);
}

bool isLitter(const QString &path)
{
    static const QRegularExpression litter(
        uR"(/(?:\.cache|__pycache__|(?:site|dist)-packages|node_modules|\.git|\.nv|\.triton|)"
        uR"(\.conda|\.npm|\.local|\.config|\.keras|\.torch|\.mindspore|kernel_meta\w*)(?:/|\z)|)"
        uR"(\A/(?:etc|dev|proc|sys|run|s?bin|lib\w*|traindock|opt/conda|var/(?:cache|lib|log)|)"
        uR"(usr/(?:local/)?(?:s?bin|lib\w*|share|include))(?:/|\z)|)"
        uR"(\A(?:/var)?/tmp/(?:tmp|pip-|pymp-|torchinductor_|torchelastic_|tfhub_)|/core(?:\.\d+)?\z)"_s);
    return path.contains(litter);
}

bool isResult(const QString &path)
{
    static const QRegularExpression result(
        uR"(\.(?:pt|pth|ckpt|safetensors|h5|hdf5|keras|onnx|pb|tflite|mindir|gguf|pdparams|)"
        uR"(weights|joblib|pkl|npz|msgpack)(?:\.tar|\.gz|\.zip)?\z|\.data-\d+-of-\d+\z|tfevents|)"
        uR"((?:model|weights)[^/]*\.bin\z|/(?:checkpoint|ckpt)[^/]*(?:/|\z))"_s,
        QRegularExpression::CaseInsensitiveOption);
    return path.contains(result);
}

/// The paths that exist, and for each whether it is new.
QMap<QString, bool> parseDiff(const QByteArray &diff)
{
    QStringList entries;
    for (const QString &line :
         QString::fromUtf8(diff.chopped(diff.endsWith('\n') ? 1 : 0)).split(u'\n')) {
        if (line.mid(1, 2) == u" /" && u"ACD"_s.contains(line.front()))
            entries.append(line);
        else if (!entries.isEmpty()) // Docker does not escape a line break in a name.
            entries.last() += u'\n' + line;
    }
    QMap<QString, bool> paths;
    for (const QString &entry : entries) {
        const QString path = entry.mid(2);
        if (entry.front() != u'D' && path != u"/" && path == QDir::cleanPath(path) &&
            !(path + u'/').contains(u"/../"))
            paths.insert(path, entry.front() == u'A');
    }
    return paths;
}

} // namespace

QList<Change> findChanges(const QByteArray &diff, const QStringList &mounts, const QString &workDir)
{
    const QMap<QString, bool> paths = parseDiff(diff);
    QSet<QString> folders;
    QSet<QString> mixed; // Folders that hold more than the code's own results.
    for (const QString &path : mounts + QStringList{workDir + u"/."_s, u"/home/traindock/."_s,
                                                    u"/tmp/."_s, u"/var/tmp/."_s})
        addAncestors(mixed, path);
    QStringList candidates;
    for (const QString &path : paths.keys()) {
        addAncestors(folders, path);
        const auto holdsIt = [&path](const QString &mount) { return isWithin(path, mount); };
        if (isLitter(path) || std::ranges::any_of(mounts, holdsIt))
            addAncestors(mixed, path);
        else
            candidates.append(path);
    }

    QMap<QString, Change> changes;
    for (const QString &path : candidates) {
        const bool holdsResults = isResult(path);
        if (folders.contains(path) || mixed.contains(path) || (!paths[path] && !holdsResults))
            continue;
        QString top = path;
        for (QString up = parentOf(path); !up.isEmpty() && !mixed.contains(up); up = parentOf(up))
            top = paths.value(up) ? up : top;
        Change &change = changes[top];
        change = {top, top != path, change.holdsResults || holdsResults,
                  top == path && !paths[path]};
    }
    QList<Change> list = changes.values();
    list.removeIf([](const Change &change) {
        return !change.holdsResults &&
               (isWithin(change.path, u"/tmp"_s) || isWithin(change.path, u"/var/tmp"_s));
    });
    std::ranges::stable_sort(list, std::greater(), [](const Change &change) {
        return std::pair(change.holdsResults, change.isFolder);
    });
    return list;
}

} // namespace td::diagnosis
