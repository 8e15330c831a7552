#include "core/import/Paste.h"

#include "core/base/ShellWords.h"
#include "core/base/Text.h"
#include "core/import/SecretLook.h"

#include <QRegularExpression>

namespace td {
namespace {

QChar plainQuote(QChar character)
{
    if (QStringView(u"“”„‟″＂").contains(character))
        return u'"';
    return QStringView(u"‘’‚‛′＇").contains(character) ? QChar(u'\'') : character;
}

QRegularExpression byLine(const QString &pattern)
{
    return QRegularExpression(pattern, QRegularExpression::MultilineOption);
}

/// Leaves one command line on each line.
QString withoutPageLayout(QString text)
{
    static const QRegularExpression invisible(uR"([\x{ad}\x{200b}-\x{200f}\x{2060}\x{feff}])"_s);
    static const QRegularExpression lineEnd(uR"(\r\n?|[\x{2028}\x{2029}])"_s);
    static const QRegularExpression space(uR"([\x{a0}\x{2000}-\x{200a}\x{202f}\x{3000}])"_s);
    static const QRegularExpression fence = byLine(uR"(^ *+```\w* *$)"_s);
    static const QRegularExpression inlineCode = byLine(uR"(^ *+`([^`\n]+)` *$)"_s);
    static const QString continuation =
        uR"((?:\\\\?|(?<=\s)[`^])(?:\h++(?:#.*+)?)?\n(?:\h*+(?:#.*+)?\n)*+(?:> )?+)"_s;
    static const QRegularExpression beforeOption(continuation + u"(?=-)"_s);
    static const QRegularExpression elsewhere(continuation);
    static const QRegularExpression prompt =
        byLine(uR"(^\h*+(?:\([\w.-]+\) ?)?(?:\[?[\w.-]+@[\w.-]+[^$#%\n]{0,200}[$#%]|PS [^>\n]*>)"
               uR"(|[$%>❯](?= |sudo |docker |nvidia-docker )|!(?=\w)))"_s);

    text = withoutControls(QString::fromUtf8(text.toUtf8())) + u'\n';
    text.remove(invisible).replace(lineEnd, u"\n"_s).replace(space, u" "_s);
    text.remove(fence).replace(inlineCode, u"\\1"_s);
    text.replace(beforeOption, u" "_s).remove(elsewhere);
    return text.remove(prompt);
}

/// A `#` is root's prompt if no `docker run` stands outside what would be comments.
QString withoutRootPrompt(QString text)
{
    static const QRegularExpression plain = byLine(uR"(^[^#\n]*docker\b[^#\n]*\srun\s)"_s);
    static const QRegularExpression prompt =
        byLine(uR"(^\h*+#\h*+(?=(?:sudo|(?:nvidia-)?docker|export)\s|\w+=))"_s);
    return text.contains(plain) ? text : text.remove(prompt);
}

/// Blogs turn `--` into one long dash, and sometimes `-` too.
QString withPlainDashes(QString text)
{
    static const QRegularExpression hyphen(uR"([\x{2010}\x{2011}\x{2212}])"_s);
    static const QRegularExpression two(uR"((?<=\s)(?!--)[-–—―－]{2}(?=[A-Za-z]))"_s);
    static const QRegularExpression ofShort(
        uR"((?<=\s)(?:[–—―](?=[A-Za-z](?![A-Za-z_-]))|－(?=[A-Za-z])))"_s);
    static const QRegularExpression ofLong(uR"((?<=\s)[–—―](?=[A-Za-z]))"_s);
    static const QRegularExpression inName(uR"((\s--[A-Za-z-]++)[–—―－])"_s);
    text.replace(hyphen, u"-"_s).replace(two, u"--"_s).replace(ofShort, u"-"_s);
    return text.replace(ofLong, u"--"_s).replace(inName, u"\\1-"_s);
}

class PasteLexer
{
public:
    explicit PasteLexer(QString text) : m_text(std::move(text)) {}

    Result<Paste> read()
    {
        m_paste.commands.append(PastedCommand{});
        while (m_at < m_text.size())
            step();
        if (!m_quote.isNull()) {
            return Error{ErrorCode::InvalidInput,
                         Tr::tr("A quote (%1) is never closed.").arg(m_quote),
                         Tr::tr("Check that you have pasted the whole command, and nothing else.")};
        }
        endWord();
        m_paste.commands.removeIf([](const PastedCommand &one) { return one.words.isEmpty(); });
        return m_paste;
    }

private:
    [[nodiscard]] QRegularExpressionMatch here(const QRegularExpression &pattern) const
    {
        return pattern.match(m_text, m_at, QRegularExpression::NormalMatch,
                             QRegularExpression::AnchorAtOffsetMatchOption |
                                 QRegularExpression::DontCheckSubjectStringMatchOption);
    }

    void add(const QString &text, const QString &code, qsizetype length)
    {
        if (!m_word)
            m_word.emplace();
        m_word->text += text;
        m_word->code += code;
        m_at += length;
    }

    void addUnresolved(const QString &text)
    {
        add(text, text, text.size());
        m_word->isUnresolved = true;
    }

    void step()
    {
        // Typographic quotes inside plain ones are the user's own text.
        const QChar typed = m_text[m_at];
        const QChar character = m_quote.isNull() || m_isTypographic ? plainQuote(typed) : typed;
        m_paste.wasMended |= character != typed;
        const bool isQuote = character == u'"' || character == u'\'';
        if (m_quote.isNull() ? isQuote : character == m_quote) {
            m_quote = m_quote.isNull() ? character : QChar();
            m_isTypographic = character != typed;
            add({}, character, 1);
        } else if (m_quote != u'\'' && character == u'\\') {
            readEscape();
        } else if (m_quote != u'\'' && (character == u'$' || character == u'`')) {
            readExpansion();
        } else if (!m_quote.isNull() || !readSeparator(character)) {
            add(character, character, 1);
        }
    }

    void readEscape()
    {
        const QString next = m_text.mid(m_at + 1, 1);
        const bool escapes = m_quote.isNull() || QStringView(u"\"\\$`").contains(next);
        if (!m_word && next == u" ") // A continuation whose line end was lost.
            ++m_at;
        else if (escapes)
            add(next, u'\\' + next, 2);
        else
            add(u"\\"_s, u"\\"_s, 1);
    }

    void readExpansion()
    {
        static const QRegularExpression expansion(
            uR"(\$(?|([A-Za-z_]\w*)|\{(\w+)(?::?-([^{}$\n]*))?\})|\$\{[^}\n]*\}|\$[\d@*])"
            uR"(|\$(\((?:[^()\n]++|(?3))*\))|`[^`\n]*`)"_s);
        const auto match = here(expansion);
        if (!match.hasMatch()) {
            add(m_text[m_at], m_text[m_at], 1);
            return;
        }
        const QString name = match.captured(1);
        const auto known = std::ranges::find(m_paste.variables, name, &Variable::name);
        const QString value = known == m_paste.variables.end() ? match.captured(2) : known->value;
        // Variables that double each other would grow without bound.
        m_room -= value.size();
        if (value.isEmpty() || m_room < 0 || looksSecret(name, value) ||
            (m_quote.isNull() && value.contains(u' '))) {
            addUnresolved(match.captured());
            return;
        }
        const bool isUnresolved = m_unresolved.contains(name);
        const QString word = isUnresolved ? value : joinShellWords({value});
        const QString quote = m_quote.isNull() || word == value ? QString() : QString(m_quote);
        add(value, quote + word + quote, match.capturedLength());
        m_word->isUnresolved |= isUnresolved;
    }

    bool readSeparator(QChar character)
    {
        static const QRegularExpression placeholder(uR"(<[^\s<>](?:[^<>\n]{0,80}[^\s<>])?>)"_s);
        static const QRegularExpression sign(uR"([<>]&[\d-]|&?>>?|<+|&&|\|[|&]?|[;&])"_s);
        if (character == u'#' && !m_word) {
            m_at = std::max(m_text.indexOf(u'\n', m_at), m_at + 1);
        } else if (character.isSpace()) {
            endWord();
            ++m_at;
            if (character == u'\n' && !goesOnWithoutBackslash())
                m_paste.commands.append(PastedCommand{});
        } else if (character == u'<' && here(placeholder).hasMatch()) {
            addUnresolved(here(placeholder).captured());
        } else if (QStringView(u"<>&|;").contains(character)) {
            const QString lead = here(sign).captured();
            if (character == u'>' && m_word && (m_word->code == u"1" || m_word->code == u"2"))
                m_word.reset();
            endWord();
            m_paste.commands.append({lead});
            m_at += lead.size();
        } else {
            return false;
        }
        return true;
    }

    /// A line of options belongs to the one before it, and the image follows on the next.
    bool goesOnWithoutBackslash()
    {
        static const QRegularExpression option(uR"(\s*+--?[A-Za-z])"_s);
        static const QRegularExpression other(uR"(\h*+(?!sudo |docker )\S)"_s);
        const bool wasOption = std::exchange(m_isOnOptionLine, here(option).hasMatch());
        return m_isOnOptionLine || (wasOption && here(other).hasMatch());
    }

    void endWord()
    {
        if (!m_word)
            return;
        QList<PastedWord> &words = m_paste.commands.last().words;
        const auto isLeading = [](const PastedWord &word) {
            return word.text == u"export" || assignmentIn(word);
        };
        const auto variable = assignmentIn(*m_word);
        if (variable && std::all_of(words.crbegin(), words.crend(), isLeading)) {
            m_paste.variables.prepend(*variable);
            m_unresolved.removeAll(variable->name);
            if (m_word->isUnresolved)
                m_unresolved.append(variable->name);
        }
        words.append(*m_word);
        m_word.reset();
    }

    QString m_text;
    qsizetype m_at = 0;
    Paste m_paste;
    std::optional<PastedWord> m_word;
    QStringList m_unresolved; ///< The variables whose own values are.
    qsizetype m_room = 8192;  ///< For filled-in values.
    QChar m_quote;
    bool m_isTypographic = false;
    bool m_isOnOptionLine = false;
};

} // namespace

Result<Paste> splitPaste(const QString &text)
{
    const QString lines = withoutRootPrompt(withoutPageLayout(text));
    QString plain = withPlainDashes(lines);
    Result<Paste> paste = PasteLexer(plain).read();
    if (!paste) { // A plain quote may be closed by a typographic one.
        std::ranges::transform(plain, plain.begin(), plainQuote);
        paste = PasteLexer(plain).read();
    }
    if (paste)
        paste->wasMended |= plain != lines;
    return paste;
}

std::optional<Variable> assignmentIn(const PastedWord &word)
{
    const qsizetype equals = word.code.indexOf(u'=');
    const QStringView name = QStringView(word.code).left(equals);
    const auto fits = [](QChar character) {
        return character.isLetterOrNumber() || character == u'_';
    };
    if (equals < 1 || !std::ranges::all_of(name, fits))
        return {};
    return Variable{name.toString(), word.text.mid(equals + 1)};
}

} // namespace td
