#include "core/snapshot/SourceFiles.h"

#include "core/sync/Listing.h"

#include <QRegularExpression>

namespace td {
namespace {

const QByteArrayList &codeSuffixes()
{
    static const QByteArrayList suffixes =
        QByteArray(".py .pyi .pyx .pxd .ipynb .sh .c .cc .cpp .h .hpp .cu .cuh .jl .lua .R .rs")
            .split(' ');
    return suffixes;
}

} // namespace

const QByteArrayList &sourceSuffixes()
{
    static const QByteArrayList suffixes =
        codeSuffixes() +
        QByteArray(".yaml .yml .toml .cfg .ini .gin .md .rst .json .txt").split(' ');
    return suffixes;
}

bool isSourceFile(const QByteArray &path, const HasFileLike &hasFileLike)
{
    // Programs on the desktop act on hidden files and on traindock.yaml without being asked.
    static const QRegularExpression closed(uR"((\A|/)(\.|traindock\.[^/]*yaml\z))"_s);
    static const QRegularExpression logs(
        uR"((\A|/)(wandb|mlruns|multirun|build|(\w+_)?(runs|logs?|outputs?|results|checkpoints)|work_dirs?)/)"_s);
    // Most .json and .txt files are results, so only those named like settings count.
    static const QRegularExpression settings(uR"((config|cfg|requirements)[^/]*(/[^/]*)?\z)"_s);
    const QString text = QString::fromUtf8(path);
    const QByteArray suffix = path.mid(path.lastIndexOf('.'));
    if (!sourceSuffixes().contains(suffix) || text.contains(closed) ||
        ((suffix == ".json" || suffix == ".txt") && !text.contains(settings)))
        return false;
    return (codeSuffixes().contains(suffix) && !text.contains(logs)) ||
           hasFileLike(parentPath(path), suffix);
}

} // namespace td
