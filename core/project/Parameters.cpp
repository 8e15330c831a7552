#include "core/project/Parameters.h"

#include <QRegularExpression>

namespace td {

QString markOf(const QString &name)
{
    return u'{' + name + u'}';
}

Result<> checkParameterName(const QString &name)
{
    static const QRegularExpression form(uR"(\A[^\W\d][\w./-]{0,99}\z)"_s,
                                         QRegularExpression::UseUnicodePropertiesOption);
    if (name.contains(form) && markOf(name) != kCheckpointMark)
        return {};
    return Error{ErrorCode::InvalidInput,
                 Tr::tr("“%1” cannot be the name of a parameter.").arg(name.left(100)),
                 Tr::tr("Use letters, digits, dots, dashes and underscores, and start with a "
                        "letter. The name “checkpoint” is taken.")};
}

Result<> checkParameterIsUsed(const QString &name, const QString &command)
{
    if (fillIn(command, markOf(name), {}) != command)
        return {};
    return Error{
        ErrorCode::InvalidInput,
        Tr::tr("The command does not use “%1”, so its value would change nothing.").arg(name),
        Tr::tr("Write %1 in the command, where the value goes.").arg(markOf(name)), command};
}

const Variable *findParameter(const Parameters &parameters, const QString &name)
{
    const auto found = std::ranges::find(parameters, name, &Variable::name);
    return found == parameters.end() ? nullptr : &*found;
}

Parameters overridden(Parameters parameters, const Parameters &changes)
{
    for (const Variable &change : changes) {
        const auto found = std::ranges::find(parameters, change.name, &Variable::name);
        if (found == parameters.end())
            parameters.append(change);
        else
            *found = change;
    }
    return parameters;
}

MarkWords wordsOfMarks(const Parameters &parameters)
{
    MarkWords words;
    for (const auto &[name, value] : parameters)
        words.insert(markOf(name), joinShellWords({value}));
    return words;
}

QString CommandOption::markedName() const
{
    const QString inner = value.mid(1, value.size() - 2);
    return value == markOf(inner) && checkParameterName(inner) ? inner : QString();
}

QList<CommandOption> optionsOf(const QString &command)
{
    static const QString word = uR"re((?:'[^']*+'|"(?:[^"\\]|\\.)*+"|\\.|[^\s'"\\;&|<>()])++)re"_s;
    // The last choice passes over any other word, so that nothing inside quotes counts.
    static const QRegularExpression option(
        uR"re((?:--?|\+{0,2})([A-Za-z_][\w./-]*)=(%1)|--?([A-Za-z][\w.-]*)(?=[\s;&|]|\z)(?:(?:\h|\\\n)+(?!-[^\d.]|\d?>|#)(%1))?|#.*|%1)re"_s
            .arg(word));
    static const QStringList ofInterpreters{u"m"_s, u"u"_s, u"c"_s};
    QList<CommandOption> options;
    for (const QRegularExpressionMatch &match : option.globalMatch(command)) {
        const int name = match.hasCaptured(1) ? 1 : 3;
        if (!match.hasCaptured(name) || ofInterpreters.contains(match.captured(name)))
            continue;
        const QString value =
            match.hasCaptured(name + 1)
                ? splitShellWords(match.captured(name + 1)).value_or(QStringList()).join(u' ')
                : u"true"_s;
        options.removeIf(
            [&](const CommandOption &earlier) { return earlier.name == match.captured(name); });
        options.append({match.captured(name), value, match.capturedStart(name + 1),
                        match.capturedLength(name + 1)});
    }
    return options;
}

} // namespace td
