#include "core/project/PythonText.h"

#include <QRegularExpression>

namespace td {
namespace {

const QString kShortString = uR"re("(?:[^"\\\n]++|\\[\s\S])*+"|'(?:[^'\\\n]++|\\[\s\S])*+')re"_s;

/// Reads from just after the opening bracket. Nothing if the call does not end soon.
std::optional<PythonCall> readArguments(const QString &code, qsizetype start, PythonCall call)
{
    constexpr qsizetype kLongestCall = 8000;
    static const QRegularExpression token(kShortString + uR"(|[][(){},])"_s);
    static const QRegularExpression keyword(uR"(\A(\w+)\s*(?::[^=]*)?=(?!=)\s*)"_s);
    const QString text = code.mid(start, kLongestCall);
    int depth = 0;
    qsizetype begin = 0;
    for (const auto &match : token.globalMatch(text)) {
        const QChar sign = match.capturedView().front();
        depth += u"([{"_s.contains(sign) ? 1 : u")]}"_s.contains(sign) ? -1 : 0;
        if (depth >= 0 && (depth > 0 || sign != u','))
            continue;
        const QString argument = text.mid(begin, match.capturedStart() - begin).trimmed();
        begin = match.capturedEnd();
        if (const auto named = keyword.match(argument); named.hasMatch())
            call.named.insert(named.captured(1), argument.mid(named.capturedEnd()));
        else if (!argument.isEmpty())
            call.positional.append(argument);
        if (depth < 0) {
            call.end = start + begin;
            return call;
        }
    }
    return {};
}

QStringList namesIn(QString list)
{
    QStringList names;
    list.remove(u'(').remove(u')').remove(u'\\');
    for (const QString &entry : list.split(u',')) {
        if (const QString name = entry.simplified().section(u' ', 0, 0); !name.isEmpty())
            names.append(name);
    }
    return names;
}

} // namespace

QString pythonWithoutComments(const QString &code)
{
    static const QRegularExpression token(
        uR"re(("""|''')(?:[^\\"']++|\\[\s\S]|(?!\1)["'])*+(?:\1|\z)|#.*|)re"_s + kShortString);
    QString kept;
    qsizetype end = 0;
    for (const auto &match : token.globalMatch(code)) {
        const bool isLongString = match.hasCaptured(1);
        if (!isLongString && !match.capturedView().startsWith(u'#'))
            continue;
        kept += QStringView(code).mid(end, match.capturedStart() - end);
        if (isLongString)
            kept += u"\"\""_s;
        end = match.capturedEnd();
    }
    return kept + code.mid(end);
}

QList<PythonCall> findCalls(const QString &code, const QString &pattern)
{
    constexpr qsizetype kMostCalls = 1000;
    const QRegularExpression opening(uR"((?<!\w)(%1)\s*\()"_s.arg(pattern));
    QList<PythonCall> calls;
    qsizetype seen = 0;
    for (const auto &match : opening.globalMatch(code)) {
        if (++seen > kMostCalls)
            break;
        if (const auto call = readArguments(code, match.capturedEnd(), {match.captured(1)}))
            calls.append(*call);
    }
    return calls;
}

std::optional<QString> stringLiteral(const QString &expression)
{
    static const QRegularExpression literal(
        uR"(\A[(\s]*(?:[rfuRFU]{0,2}(?:%1)\s*)+[)\s]*\z)"_s.arg(kShortString));
    if (!expression.contains(literal))
        return {};
    return stringsIn(expression).join(QString());
}

QStringList stringsIn(const QString &expression)
{
    static const QRegularExpression string(kShortString);
    QStringList texts;
    for (const auto &match : string.globalMatch(expression))
        texts.append(match.captured().mid(1).chopped(1));
    return texts;
}

QList<PythonImport> findImports(const QString &code)
{
    static const QRegularExpression statement(
        uR"(^(\h*+)(?:from\h+([\w.]+)\h+)?import(\h*\([^()]*+\)|\h(?:[^\n;\\]++|\\\n)++))"_s,
        QRegularExpression::MultilineOption);
    static const QRegularExpression dotted(uR"(\A[\w.]+\z)"_s);
    QList<PythonImport> imports;
    for (const auto &match : statement.globalMatch(code)) {
        const bool isCertain = match.capturedLength(1) == 0;
        const QStringList names = namesIn(match.captured(3)).filter(dotted);
        if (match.capturedLength(2) > 0) {
            imports.append({match.captured(2), names, isCertain});
            continue;
        }
        for (const QString &module : names)
            imports.append({module, {}, isCertain});
    }
    return imports;
}

bool codeHas(const QString &code, const QString &pattern)
{
    return code.contains(QRegularExpression(pattern, QRegularExpression::MultilineOption));
}

} // namespace td
