#include "core/project/Blanks.h"

#include <QRegularExpression>

namespace td {

QString blankFor(const QString &name)
{
    static const QRegularExpression other(u"[^A-Z0-9]+"_s);
    const QString words = name.toUpper().split(other, Qt::SkipEmptyParts).join(u'_');
    return u"<%1>"_s.arg(words.isEmpty() ? u"VALUE"_s : words);
}

QStringList blanksIn(const QString &command)
{
    // In quotes the same text is a value, such as a tokenizer's '<PAD>'.
    static const QRegularExpression token(
        uR"re('[^']*'|"(?:[^"\\]|\\.)*"|\\.|(?<=[\s=])(<[A-Z0-9_]+>)(?=\s|\z))re"_s);
    QStringList blanks;
    for (const auto &match : token.globalMatch(command)) {
        if (match.hasCaptured(1))
            blanks.append(match.captured(1));
    }
    blanks.removeDuplicates();
    return blanks;
}

Result<> checkNoBlanks(const QString &command)
{
    const QStringList blanks = blanksIn(command);
    if (blanks.isEmpty())
        return {};
    return Error{ErrorCode::InvalidInput,
                 Tr::tr("The command still needs a value for %1.").arg(blanks.join(u", ")),
                 Tr::tr("The script cannot start without it. Put yours in its place."), command};
}

} // namespace td
