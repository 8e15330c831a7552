#include "core/checkpoint/FileRole.h"

#include "core/base/Units.h"

#include <QRegularExpression>
#include <QSet>

namespace td {
namespace {

QString lowerName(const QByteArray &path)
{
    return QString::fromUtf8(baseName(path)).toLower();
}

QSet<QString> wordSet(const QString &words)
{
    const QStringList list = words.split(u' ');
    return {list.begin(), list.end()};
}

} // namespace

FileRole roleOf(const FileEntry &file)
{
    constexpr qint64 kModelSize = 10 * kMiB;
    static const QSet<QString> weights = wordSet(
        u"pt pth pt2 ckpt safetensors h5 hdf5 keras npz onnx onnx_data gguf ggml pkl pickle bin "
        "msgpack joblib pb tflite engine mindir pdparams pdiparams nemo distcp mlmodel ubj cbm "
        "model weights caffemodel params torchscript eqx"_s);
    static const QSet<QString> notModels = wordSet(
        u"png jpg jpeg gif bmp webp tif tiff svg pdf mp4 avi mov mkv webm wav mp3 flac ogg log out "
        "err csv tsv jsonl html md py pyc sh ipynb parquet arrow tfrecord mdb db sqlite wandb lock "
        "cache so whl tmp part previous"_s);
    static const QSet<QString> settings = wordSet(u"json yaml yml toml cfg ini gin jinja txt"_s);
    static const QRegularExpression index(uR"(\.index(\.json)?\z|\A\.metadata\z)"_s);
    static const QRegularExpression state(
        uR"(\A(optimizer|scheduler|scaler|rng_state|random_states)[\w-]*\.(pt|pth|bin|pkl)\z|)"
        uR"(\Atrainer_state\.json\z|optim_states\.pt\z)"_s);
    static const QRegularExpression tokenizer(
        uR"(\A(tokenizer|spiece|sentencepiece|spm|training_args)\b.*\.(model|bin)\z|\.tiktoken\z|)"
        uR"(\A(checkpoint|latest|zero_to_fp32\.py|readme\.md)\z)"_s);
    static const QRegularExpression describes(
        uR"(config|token|vocab|merges|param|args|opt\b|hyp|template|processor|label|class|meta)"_s);
    static const QRegularExpression modelWord(
        uR"(model|weight|ckpt|checkpoint|\.pth\.|\.data-\d+-of-|\.onnx\.data\z)"_s);

    if (file.type != FileEntry::Type::File)
        return FileRole::Other;
    const QString name = lowerName(file.path);
    const QString ending = name.mid(name.lastIndexOf(u'.') + 1);
    if (name.contains(tokenizer))
        return FileRole::Companion;
    if (notModels.contains(ending) || name.contains(u"tfevents"))
        return FileRole::Other;
    if (name.contains(index))
        return FileRole::Index;
    if (name.contains(state))
        return FileRole::State;
    if (settings.contains(ending) && name.contains(describes))
        return FileRole::Companion;
    // XGBoost and LightGBM save their models as text.
    if (settings.contains(ending))
        return name.section(u'.', 0, 0).endsWith(u"model") ? FileRole::Weights : FileRole::Other;
    const bool isModel = (name.contains(u'.') && weights.contains(ending)) ||
                         file.size >= kModelSize || name.contains(modelWord);
    return isModel ? FileRole::Weights : FileRole::Other;
}

std::optional<Shard> shardOf(const QByteArray &path)
{
    static const QRegularExpression counted(uR"((\d{1,6})[-_]of[-_](\d{1,6}))"_s);
    static const QRegularExpression numbered(
        uR"((?:(?<![a-z])(?:shard|rank|part)[-_.]?|\Aconsolidated\.|\A__(?=.*\.distcp\z))(\d{1,6}))"_s);
    const QString name = QString::fromLatin1(baseName(path));
    QRegularExpressionMatch found = counted.match(name);
    if (!found.hasMatch())
        found = numbered.match(name);
    if (!found.hasMatch())
        return {};
    const qsizetype start = path.size() - name.size() + found.capturedStart(1);
    return Shard{QByteArray(path).remove(start, found.capturedLength(1)), found.captured(1).toInt(),
                 found.captured(2).toInt()};
}

bool isStandardWeights(const QByteArray &path)
{
    static const QRegularExpression standard(
        uR"(\A(model|(pytorch|diffusion_pytorch|adapter|flax|tf|saved)_model)(-\d+-of-\d+)?)"
        uR"(\.(safetensors|bin|msgpack|h5|pb)\z)"_s);
    return lowerName(path).contains(standard);
}

} // namespace td
