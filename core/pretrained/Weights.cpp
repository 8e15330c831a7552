#include "core/pretrained/Weights.h"

#include <QHash>
#include <QRegularExpression>

namespace td {
namespace {

/// The better formats come first.
enum class Format { Safetensors, Pickle, Keras, Flax, Onnx, Other, None };

Format formatOf(const QString &path)
{
    // The index of a model's shards goes with them.
    static const std::pair<Format, QRegularExpression> signs[] = {
        {Format::Other,
         QRegularExpression(uR"((\A|/)(openvino|coreml|original|metal|runs|checkpoint-\d+)/)"
                            uR"(|\.(gguf|ot|tflite|mlmodel|mlpackage/.*|nemo)\z)"_s)},
        {Format::Onnx, QRegularExpression(uR"((\A|/)onnx/|\.onnx([._]data)?\z)"_s)},
        {Format::Safetensors, QRegularExpression(uR"(\.safetensors(\.index[\w.]*\.json)?\z)"_s)},
        {Format::Pickle,
         QRegularExpression(uR"((?<!training_args)\.(bin|pth?|ckpt)(\.index[\w.]*\.json)?\z)"_s)},
        {Format::Keras, QRegularExpression(uR"(\.(h5|keras)(\.index\.json)?\z)"_s)},
        {Format::Flax, QRegularExpression(uR"(\.msgpack(\.index\.json)?\z)"_s)}};
    for (const auto &[format, sign] : signs) {
        if (path.contains(sign))
            return format;
    }
    return Format::None;
}

/// Whether another file has the same weights in the form that a library loads by default.
bool isSecondCopy(const QString &path, const QStringList &paths, bool hasShards)
{
    static const QRegularExpression variant(uR"(\.(fp16|bf16|non_ema)(?=[.-]))"_s);
    if (path.contains(variant))
        return paths.contains(QString(path).remove(variant));
    return !path.contains(u'/') &&
           (paths.contains(u"model_index.json") || (hasShards && path.startsWith(u"consolidated")));
}

} // namespace

QStringList chooseModelFiles(const QStringList &paths, const QStringList &patterns)
{
    QStringList chosen;
    if (!patterns.isEmpty()) {
        QStringList shapes;
        for (const QString &pattern : patterns)
            shapes.append(QRegularExpression::escape(pattern).replace(uR"(\*)"_s, u".*"_s));
        return paths.filter(
            QRegularExpression(QRegularExpression::anchoredPattern(shapes.join(u'|'))));
    }

    // The parts of a pipeline lie in folders of their own, and some have only pickles.
    Format best = Format::None;
    QHash<QString, Format> bestIn;
    for (const QString &path : paths) {
        const QString folder = path.section(u'/', 0, -2);
        best = std::min(best, formatOf(path));
        bestIn[folder] = std::min(bestIn.value(folder, Format::None), formatOf(path));
    }
    static const QRegularExpression picture(
        uR"((?i)\.(png|jpe?g|gif|webp|svg|mp4|pdf|gitattributes)\z)"_s);
    const bool hasShards =
        !paths.filter(QRegularExpression(uR"(\Amodel.*\.safetensors\z)"_s)).isEmpty();
    for (const QString &path : paths) {
        const Format format = formatOf(path);
        const bool isBest = format == best || (format == Format::Pickle &&
                                               bestIn[path.section(u'/', 0, -2)] == format);
        if (format == Format::None ? !path.contains(picture)
                                   : isBest && !isSecondCopy(path, paths, hasShards))
            chosen.append(path);
    }
    return chosen;
}

} // namespace td
