#pragma once

#include "core/base/Script.h"
#include "core/base/Tr.h"

#include <QStringList>

namespace td {

/// A program and its arguments. They stay a list until toShell(), the one place that quotes.
class Command
{
public:
    /// Lets literals and QStrings stand side by side in a list of arguments.
    struct Argument
    {
        Argument(const char *literal) : text(QString::fromUtf8(literal)) {}
        Argument(QString value) : text(std::move(value)) {}
        QString text;
    };
    using Arguments = std::initializer_list<Argument>;

    Command() = default;
    Command(Arguments arguments) { add(arguments); }

    static Command script(const Script &script, Arguments parameters = {});

    Command &add(Arguments arguments);
    Command &addAll(const QStringList &arguments);

    [[nodiscard]] const QStringList &arguments() const { return m_arguments; }
    /// One line for a POSIX shell, fit to run and to show.
    [[nodiscard]] QString toShell() const;
    /// The same for people to read: a script from a file is given by its name instead of its text.
    [[nodiscard]] QString toDisplay() const;

private:
    QStringList m_arguments;
};

} // namespace td
