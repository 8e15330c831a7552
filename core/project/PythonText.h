#pragma once

#include "core/base/Tr.h"

#include <QMap>

/// Reads Python as text, and runs nothing. It knows strings and brackets, and no more of the
/// grammar. All but pythonWithoutComments() take what that function gives.
namespace td {

/// Drops comments, and empties the strings in triple quotes.
QString pythonWithoutComments(const QString &code);

/// The arguments of a call, each as its source text.
struct PythonCall
{
    QString name;
    QStringList positional = {};
    QMap<QString, QString> named = {};
    qsizetype end = 0; ///< Just after its closing bracket.

    /// The argument of that name, else the one at that place.
    [[nodiscard]] QString argument(const QString &key, qsizetype place = -1) const
    {
        return named.value(key, positional.value(place));
    }
};

/// The calls of functions whose dotted name ends in a match of `pattern`.
QList<PythonCall> findCalls(const QString &code, const QString &pattern);

/// The text of an expression that is one string, or several side by side. Escapes and the fields of
/// an f-string stay as they are.
std::optional<QString> stringLiteral(const QString &expression);
/// The texts of all strings in an expression.
QStringList stringsIn(const QString &expression);

struct PythonImport
{
    QString module;         ///< Dotted. A relative one starts with dots.
    QStringList names = {}; ///< What `from` takes out of it.
    bool isCertain = false; ///< It is not indented, so it runs whenever the file is loaded.
};

QList<PythonImport> findImports(const QString &code);

/// Whether a line of the code matches.
bool codeHas(const QString &code, const QString &pattern);

} // namespace td
