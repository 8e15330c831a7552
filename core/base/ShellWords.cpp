#include "core/base/ShellWords.h"

#include "core/base/Command.h"

namespace td {

Result<QStringList> splitShellWords(const QString &text)
{
    QStringList words;
    bool inWord = false;
    QChar quote;
    const auto add = [&](QStringView characters) {
        if (!std::exchange(inWord, true))
            words.append(u""_s);
        words.last() += characters;
    };
    for (qsizetype index = 0; index < text.size(); ++index) {
        const QChar character = text[index];
        const QStringView next = QStringView(text).mid(index + 1, 1);
        if (character == u'\\' && !next.isEmpty() &&
            (quote.isNull() || (quote == u'"' && QStringView(u"\"\\$`\n").contains(next)))) {
            ++index;
            if (next != u"\n")
                add(next);
        } else if (quote.isNull() ? character == u'"' || character == u'\'' : character == quote) {
            quote = quote.isNull() ? character : QChar();
            add({});
        } else if (quote.isNull() && character.isSpace()) {
            inWord = false;
        } else {
            add({&character, 1});
        }
    }
    if (quote.isNull())
        return words;
    return Error{ErrorCode::InvalidInput, Tr::tr("A quote (%1) is never closed.").arg(quote),
                 Tr::tr("Close it, or put a backslash before it.")};
}

QString joinShellWords(const QStringList &words)
{
    return Command{":"}.addAll(words).toShell().mid(2);
}

QString fillIn(const QString &code, const QString &mark, const QString &value)
{
    return fillIn(code, {{mark, joinShellWords({value})}});
}

QString fillIn(const QString &code, const MarkWords &words)
{
    constexpr qsizetype kLongestMark = 128;
    QString filled;
    QString quote;
    QStringList outerQuotes; // Quoting begins anew inside $( ).
    for (qsizetype index = 0; index < code.size();) {
        const QStringView rest = QStringView(code).mid(index);
        const QStringView mark =
            rest.left(rest[0] == u'{' ? rest.left(kLongestMark).indexOf(u'}') + 1 : 0);
        if (const QString word = words.value(mark.toString()); !word.isEmpty()) {
            filled += word.startsWith(u'\'') || word.startsWith(u'"') ? quote + word + quote : word;
            index += mark.size();
            continue;
        }
        const bool isLiteral = quote == u"'";
        const bool isPair = rest[0] == u'\\' || rest.startsWith(u"${") || rest.startsWith(u"$(");
        QStringView piece = rest.left(isPair && !isLiteral ? 2 : 1);
        if (quote.isEmpty() && piece == u"#" && (index == 0 || code[index - 1].isSpace()))
            piece = rest.contains(u'\n') ? rest.left(rest.indexOf(u'\n')) : rest;
        else if (piece == quote)
            quote.clear();
        else if (quote.isEmpty() && (piece == u"'" || piece == u"\""))
            quote = piece.toString();
        else if (piece == u"$(" || (quote.isEmpty() && piece == u"("))
            outerQuotes.append(std::exchange(quote, {}));
        else if (quote.isEmpty() && piece == u")" && !outerQuotes.isEmpty())
            quote = outerQuotes.takeLast();
        filled += piece;
        index += piece.size();
    }
    return filled;
}

} // namespace td
