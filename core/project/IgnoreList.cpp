#include "core/project/IgnoreList.h"

#include "core/base/Files.h"
#include "core/base/Units.h"

#include <QDir>

namespace td {
namespace {

QString expressionOfPattern(const QString &pattern)
{
    static const QRegularExpression token(uR"(\*\*/?|\\.|\[\^?[^\]]+\]|.)"_s);
    QString shape;
    for (const auto &match : token.globalMatch(pattern)) {
        const QString text = match.captured();
        if (text.startsWith(u"**"))
            shape += match.capturedEnd() == pattern.size() ? u".*"_s : u"(?:.*/)?"_s;
        else if (text == u"*")
            shape += u"[^/]*"_s;
        else if (text == u"?")
            shape += u"[^/]"_s;
        else if (text.size() > 2 && text.startsWith(u'['))
            shape += text;
        else
            shape += QRegularExpression::escape(text.startsWith(u'\\') ? text.right(1) : text);
    }
    return QRegularExpression(shape).isValid() ? shape : u"(?!)"_s;
}

/// Matches the paths that the expression names, and all below them.
QRegularExpression matchingFrom(const QString &expression)
{
    return QRegularExpression(uR"(\A(?:%1)(?:/|\z))"_s.arg(expression),
                              QRegularExpression::DotMatchesEverythingOption);
}

QRegularExpression foldersAbove(const QString &pattern)
{
    QString expression;
    const QStringList parts = pattern.split(u'/');
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
        if (part->contains(u"**"))
            expression.clear();
        else if (expression.isEmpty())
            expression = expressionOfPattern(*part) + uR"((?:/|\z))"_s;
        else
            expression = expressionOfPattern(*part) + uR"((?:\z|/%1))"_s.arg(expression);
    }
    return QRegularExpression(uR"(\A)"_s + expression);
}

} // namespace

IgnoreList::IgnoreList(const QByteArray &text)
{
    QStringList all{u"(?!)"_s};
    for (const QString &line : QString::fromUtf8(text).remove(QChar::ByteOrderMark).split(u'\n')) {
        QString pattern = line.trimmed();
        if (pattern.isEmpty() || line.startsWith(u'#'))
            continue;
        const bool isException = pattern.startsWith(u'!');
        pattern = QDir::cleanPath(pattern.mid(isException ? 1 : 0).trimmed());
        pattern = pattern.mid(pattern.startsWith(u'/') ? 1 : 0);
        all.append(expressionOfPattern(pattern));
        m_patterns.append({matchingFrom(all.last()), foldersAbove(pattern), isException});
    }
    m_any = matchingFrom(all.join(u'|'));
    if (!m_any.isValid()) // There are too many patterns for one expression.
        m_any = {};
}

Result<IgnoreList> IgnoreList::load(const QString &file)
{
    TD_TRY(text, QFileInfo::exists(file) ? readSmallFile(file, kMiB) : QByteArray());
    if (text.contains('\0')) {
        return Error{ErrorCode::InvalidInput, Tr::tr("%1 is not UTF-8 text.").arg(file),
                     Tr::tr("Save the file with the encoding UTF-8.")};
    }
    return IgnoreList(text);
}

bool IgnoreList::ignores(const QString &path) const
{
    if (m_patterns.isEmpty() || !path.contains(m_any))
        return false;
    const auto last = std::find_if(m_patterns.rbegin(), m_patterns.rend(),
                                   [&](const Pattern &one) { return path.contains(one.shape); });
    return last != m_patterns.rend() && !last->isException;
}

bool IgnoreList::mayIgnoreIn(const QString &folder) const
{
    return mayMatchIn(folder, false);
}

bool IgnoreList::mayExceptIn(const QString &folder) const
{
    return mayMatchIn(folder, true);
}

bool IgnoreList::mayMatchIn(const QString &folder, bool isException) const
{
    return std::ranges::any_of(m_patterns, [&](const Pattern &one) {
        return one.isException == isException && folder.contains(one.above);
    });
}

QString ignorePatternOf(QString path)
{
    static const QRegularExpression special(uR"(([*?\[\]\\]|\A[#!]))"_s);
    return path.replace(special, u"\\\\1"_s).replace(u'\n', u'?');
}

Result<> addToDockerignore(const QString &path, const QStringList &wanted)
{
    const QFileInfo file(path);
    TD_TRY(old, file.exists() ? readSmallFile(path, kMiB) : Result<QByteArray>(QByteArray()));
    if (file.isSymLink() || old.contains('\0')) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("%1 is a link, or is not UTF-8 text.").arg(path),
                     Tr::tr("Make it a plain UTF-8 file, or remove it.")};
    }
    static const QRegularExpression decoration(uR"(\A(\x{feff}|\./|/)+|/+\z)"_s);
    QStringList present;
    for (const QString &line : QString::fromUtf8(old).split(u'\n'))
        present.append(line.trimmed().remove(decoration));
    QStringList added = wanted;
    added.removeDuplicates();
    added.removeIf([&present](const QString &line) { return present.contains(line); });
    if (added.isEmpty())
        return {};
    const QByteArray end = old.contains("\r\n") ? "\r\n" : "\n";
    QByteArray text = old + (old.isEmpty() || old.endsWith('\n') ? QByteArray() : end);
    for (const QString &line : std::as_const(added))
        text += line.toUtf8() + end;
    return writeAtomically(path, text);
}

} // namespace td
