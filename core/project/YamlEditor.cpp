#include "core/project/YamlEditor.h"

#include "core/base/Tr.h"

#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

namespace td {
namespace {

QString scalarText(const QString &text, bool inFlow)
{
    static const QRegularExpression plain(
        uR"(\A[\w./][^\x00-\x1f\x7f-\x9f\x{2028}\x{2029}\x{feff}]*\z)"_s,
        QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression special(uR"(:\s|\s#|[:\s]\z|\A(?i:null)\z)"_s);
    static const QRegularExpression specialInFlow(uR"([,?\[\]{}])"_s);
    if (plain.match(text).hasMatch() && !text.contains(special) &&
        !(inFlow && text.contains(specialInFlow)))
        return text;
    return QString::fromStdString(Json(text).dump()); // A JSON string is a YAML string.
}

QString inlineText(const Json &value, bool inFlow)
{
    if (value.is_string())
        return scalarText(textOf(value), inFlow);
    if (!value.is_structured())
        return QString::fromStdString(value.dump());
    QStringList parts;
    for (const auto &item : value.items()) {
        const QString part = inlineText(item.value(), true);
        parts.append(value.is_array()
                         ? part
                         : scalarText(QString::fromStdString(item.key()), true) + u": "_s + part);
    }
    return (value.is_array() ? u"[%1]"_s : u"{%1}"_s).arg(parts.join(u", "));
}

QString spaces(qsizetype count)
{
    return {count, u' '};
}

QStringList entryLines(const std::string &key, const Json &value, qsizetype indent, bool asFlow)
{
    static const QRegularExpression fitsLiteral(uR"(\A\S[\n -~]*\n[\n -~]*\S\z)"_s);
    const QString head = spaces(indent) + scalarText(QString::fromStdString(key), false) + u':';
    QStringList lines{head};
    if (value.is_object() && !value.empty() && !asFlow) {
        for (const auto &item : value.items())
            lines += entryLines(item.key(), item.value(), indent + 2, false);
    } else if (value.is_array() && !value.empty() && value[0].is_object() && !asFlow) {
        for (const Json &item : value)
            lines += spaces(indent + 2) + u"- "_s + inlineText(item, false);
    } else if (fitsLiteral.match(textOf(value)).hasMatch()) {
        lines[0] += u" |-";
        for (const QString &line : textOf(value).split(u'\n'))
            lines += line.isEmpty() ? line : spaces(indent + 2) + line;
    } else if (!value.is_null()) {
        lines[0] += u' ' + inlineText(value, false);
    }
    return lines;
}

/// The line's comment with the white space before it; empty if there is none.
QString commentOf(const QString &line)
{
    QChar quote;
    QChar previous = u':'; // The last character outside quotes that is not a space.
    for (qsizetype index = 0; index < line.size(); ++index) {
        const QChar character = line[index];
        if (!quote.isNull()) {
            if (character == u'\\' && quote == u'"')
                ++index;
            else if (character == quote)
                quote = {};
        } else if (character == u'#' && (index == 0 || line[index - 1].isSpace())) {
            while (index > 0 && line[index - 1].isSpace())
                --index;
            return line.mid(index);
        } else if ((character == u'"' || character == u'\'') &&
                   QStringView(u":,[{-").contains(previous)) {
            quote = character;
        } else if (!character.isSpace()) {
            previous = character;
        }
    }
    return {};
}

qsizetype indentOf(const QString &line)
{
    return std::ranges::find_if(line, [](QChar c) { return c != u' '; }) - line.begin();
}

bool isBlock(const YAML::Node &node)
{
    return node.size() > 0 && node.Style() == YAML::EmitterStyle::Block;
}

/// Edits from the bottom up, so that the line numbers from the parser stay true.
class Editor
{
public:
    explicit Editor(const QString &text) : m_lines(text.split(u'\n'))
    {
        if (m_lines.last().isEmpty())
            m_lines.removeLast();
    }

    QString edit(const YAML::Node &root, const Json &before, const Json &after)
    {
        editMap(root, before, after, m_lines.size());
        return m_lines.join(u'\n') + u'\n';
    }

private:
    struct Span
    {
        qsizetype begin;
        qsizetype end;
    };

    [[nodiscard]] bool startsLiteral(qsizetype index) const
    {
        static const QRegularExpression header(uR"(:\s+[|>][-+0-9]*\s*\z)"_s);
        return m_lines[index].chopped(commentOf(m_lines[index]).size()).contains(header);
    }

    /// The lines from `begin` up to the next entry, less the blanks and comments that lead to it.
    [[nodiscard]] Span spanOf(qsizetype begin, qsizetype limit) const
    {
        if (begin < 0 || begin >= limit)
            throw YAML::Exception(YAML::Mark::null_mark(), "entries are not on lines of their own");
        const auto isFiller = [&](const QString &line) {
            const bool isLiteralText =
                startsLiteral(begin) && indentOf(line) > indentOf(m_lines[begin]);
            const QString content = line.trimmed();
            return content.isEmpty() || line == u"..." ||
                   (content.startsWith(u'#') && !isLiteralText);
        };
        while (limit > begin + 1 && isFiller(m_lines[limit - 1]))
            --limit;
        return {begin, limit};
    }

    void insert(qsizetype index, const QStringList &lines)
    {
        m_lines = m_lines.first(index) + lines + m_lines.sliced(index);
    }

    void replace(Span span, QStringList lines)
    {
        QStringList kept;
        const qsizetype scanEnd = startsLiteral(span.begin) ? span.begin + 1 : span.end;
        for (qsizetype index = span.begin; index < scanEnd; ++index) {
            const QString comment = commentOf(m_lines[index]);
            if (index == span.begin && !lines.isEmpty())
                lines[0] += comment;
            else if (!comment.isEmpty())
                kept += spaces(indentOf(m_lines[span.begin])) + comment.trimmed();
        }
        m_lines.remove(span.begin, span.end - span.begin);
        insert(span.begin, kept + lines);
    }

    void editMap(const YAML::Node &map, const Json &before, const Json &after, qsizetype limit)
    {
        std::vector<std::pair<YAML::Node, YAML::Node>> entries;
        for (const auto &pair : map)
            entries.emplace_back(pair.first, pair.second);
        const qsizetype indent = entries.empty() ? 0 : entries.front().first.Mark().column;

        QStringList added;
        for (const auto &item : after.items()) {
            const bool isNew = !before.contains(item.key()) || before[item.key()] != item.value();
            if (isNew && (entries.empty() || !map[item.key()]))
                added += entryLines(item.key(), item.value(), indent, false);
        }
        if (!entries.empty())
            limit = spanOf(entries.back().first.Mark().line, limit).end;
        insert(limit, added);

        for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
            const std::string &key = entry->first.Scalar();
            const Span span = spanOf(entry->first.Mark().line, limit);
            limit = span.begin;
            if (after.contains(key))
                editEntry(key, entry->second, member(before, key.c_str()), after[key], span);
            else
                replace(span, {});
        }
    }

    void editEntry(const std::string &key, const YAML::Node &node, const Json &before,
                   const Json &after, Span span)
    {
        if (before == after)
            return;
        const bool goInside = isBlock(node) && !after.empty() && before.type() == after.type();
        if (goInside && node.IsMap() && after.is_object()) {
            editMap(node, before, after, span.end);
        } else if (goInside && node.IsSequence() && node.size() == before.size()) {
            editList(node, before, after, span.end);
        } else {
            const bool asFlow = node.size() > 0 && !isBlock(node);
            replace(span, entryLines(key, after, indentOf(m_lines[span.begin]), asFlow));
        }
    }

    /// Keeps the items that both lists start and end with, and pairs up those in between.
    void editList(const YAML::Node &list, const Json &before, const Json &after, qsizetype limit)
    {
        std::vector<Span> spans(list.size());
        for (size_t index = spans.size(); index-- > 0;) {
            spans[index] = spanOf(list[index].Mark().line, limit);
            limit = spans[index].begin;
        }
        const QString dash = spaces(indentOf(m_lines[spans[0].begin])) + u"- "_s;

        size_t oldEnd = before.size();
        size_t newEnd = after.size();
        while (oldEnd > 0 && newEnd > 0 && before[oldEnd - 1] == after[newEnd - 1]) {
            --oldEnd;
            --newEnd;
        }
        QStringList added;
        for (size_t index = oldEnd; index < newEnd; ++index)
            added += dash + inlineText(after[index], false);
        insert(oldEnd == 0 ? spans[0].begin : spans[oldEnd - 1].end, added);
        for (size_t index = oldEnd; index-- > 0;) {
            if (index >= newEnd)
                replace(spans[index], {});
            else if (before[index] != after[index])
                replace(spans[index], {dash + inlineText(after[index], false)});
        }
    }

    QStringList m_lines;
};

} // namespace

QString editYaml(const QString &text, const Json &before, const Json &after)
{
    try {
        const YAML::Node root = YAML::Load(text.toStdString());
        return root.IsNull() || isBlock(root) ? Editor(text).edit(root, before, after) : text;
    } catch (const YAML::Exception &) {
        return text;
    }
}

QString commentsOf(const QString &text)
{
    QString comments;
    for (const QString &line : text.split(u'\n')) {
        if (const QString comment = commentOf(line).trimmed(); !comment.isEmpty())
            comments += comment + u'\n';
    }
    return comments;
}

} // namespace td
