#include "core/results/Preview.h"

#include "core/base/Text.h"

#include <QFileInfo>
#include <QTextStream>

namespace td {
namespace {

/// A text view lays out a whole line at once, and a very long one would hold up the window.
QString withShortLines(const QString &text)
{
    constexpr qsizetype kLongestLine = 2000;
    QString broken;
    for (const QStringView line : text.tokenize(u'\n')) {
        for (qsizetype from = 0; from == 0 || from < line.size(); from += kLongestLine)
            broken.append(line.mid(from, kLongestLine)).append(u'\n');
    }
    return broken.chopped(1);
}

QChar separatorOf(QStringView table)
{
    const QStringView header = table.left(table.indexOf(u'\n'));
    return std::ranges::max({u',', u'\t', u';'}, {},
                            [header](QChar separator) { return header.count(separator); });
}

} // namespace

PreviewKind previewKindOf(const FileEntry &file)
{
    const QString ending = QFileInfo(file.displayPath()).suffix().toLower();
    const auto isAmongEndings = [&ending](QStringView endings) {
        return endings.split(u' ').contains(ending);
    };
    if (file.type != FileEntry::Type::File)
        return PreviewKind::None;
    if (isAmongEndings(u"png jpg jpeg gif bmp"))
        return PreviewKind::Picture;
    if (isAmongEndings(u"csv tsv"))
        return PreviewKind::Table;
    return ending.isEmpty() ||
                   isAmongEndings(u"txt log out err md json jsonl yaml yml toml ini cfg "
                                  "conf gin py sh xml html tex jinja")
               ? PreviewKind::Text
               : PreviewKind::None;
}

Result<Preview> readPreview(ResultSource &source, const FileEntry &file, const Context &context)
{
    Preview preview{previewKindOf(file)};
    if (preview.kind == PreviewKind::None)
        return preview;
    if (preview.kind == PreviewKind::Picture) {
        if (file.size > kLargestPicturePreview) {
            return Error{
                ErrorCode::InvalidInput,
                Tr::tr("Pictures are shown up to %1.").arg(formatBytes(kLargestPicturePreview)),
                Tr::tr("Download it to look at it.")};
        }
        TD_TRY(bytes, source.read(file.path, 0, kLargestPicturePreview, context));
        preview.picture = bytes;
        return preview;
    }
    TD_TRY(bytes, source.read(file.path, 0, kLongestTextPreview + 1, context));
    preview.isCut = bytes.size() > kLongestTextPreview;
    const QString text = QTextStream(bytes.left(kLongestTextPreview)).readAll();
    if (text.contains(QChar::Null))
        return Preview();
    if (preview.kind == PreviewKind::Text) {
        preview.text = withShortLines(withoutControls(QString(text).replace(u"\r\n"_s, u"\n"_s)));
        return preview;
    }
    preview.rows = parseTable(text, separatorOf(text));
    if (preview.isCut && preview.rows.size() > 1)
        preview.rows.removeLast();
    return preview;
}

QList<QStringList> parseTable(QStringView text, QChar separator)
{
    QList<QStringList> rows;
    bool isQuoted = false;
    bool isInRow = false;
    for (qsizetype index = 0; index < text.size(); ++index) {
        if (!std::exchange(isInRow, true))
            rows.append(QStringList{QString()});
        const QChar letter = text[index];
        const QStringView pair = text.mid(index, 2);
        QString &field = rows.last().last();
        if (isQuoted && pair == u"\"\"") {
            field += text[++index];
        } else if (letter == u'"' && (isQuoted || field.isEmpty())) {
            isQuoted = !isQuoted;
        } else if (isQuoted || (letter != separator && letter != u'\n' && letter != u'\r')) {
            field += letter;
        } else if (letter == separator) {
            rows.last().append(QString());
        } else {
            index += pair == u"\r\n" ? 1 : 0;
            isInRow = false;
        }
    }
    return rows;
}

} // namespace td
