#include "core/base/Command.h"

#include <algorithm>

namespace td {
namespace {

bool isPlain(QChar character)
{
    return character.unicode() < 128 &&
           (character.isLetterOrNumber() || QStringView(u"_@+=:,./-").contains(character));
}

QString quoted(QString word, bool isProgram)
{
    // In first place, NAME=value would be an assignment.
    const bool assigns = isProgram && word.contains(u'=');
    if (!word.isEmpty() && !assigns && std::ranges::all_of(word, isPlain))
        return word;
    return u'\'' + word.replace(u'\'', u"'\\''"_s) + u'\'';
}

} // namespace

Command Command::script(const Script &script, Arguments parameters)
{
    return Command{"sh", "-c", script.text, script.fileName.isEmpty() ? u"sh"_s : script.fileName}
        .add(parameters);
}

Command &Command::add(Arguments arguments)
{
    for (const Argument &argument : arguments)
        m_arguments.append(argument.text);
    return *this;
}

Command &Command::addAll(const QStringList &arguments)
{
    m_arguments.append(arguments);
    return *this;
}

QString Command::toShell() const
{
    QStringList words;
    for (const QString &argument : m_arguments)
        words.append(quoted(argument, words.isEmpty()));
    return words.join(u' ');
}

QString Command::toDisplay() const
{
    Command brief;
    for (qsizetype index = 0; index < m_arguments.size(); ++index) {
        if (m_arguments[index] == u"-c" && m_arguments.value(index + 1).contains(u'\n') &&
            m_arguments.value(index + 2).endsWith(u".sh"))
            index += 2;
        brief.m_arguments.append(m_arguments[index]);
    }
    return brief.toShell();
}

} // namespace td
