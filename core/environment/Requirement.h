#pragma once

#include "core/base/Tr.h"

#include <QVersionNumber>

namespace td {

/// A Python package that a project asks for.
struct Requirement
{
    QString name;            ///< In lower case, with dashes.
    QString specifiers = {}; ///< As pip writes them, such as `>=2.0,<3`.
    QString text = {};       ///< All of it, as pip takes it.
    QString source = {};     ///< The file that names it.
};

/// Nothing for an option, a path or a bare URL.
std::optional<Requirement> parseRequirement(const QString &line);
/// Reads an entry of environment.yml, such as `pytorch::pytorch=1.13`, under its name for pip.
/// Nothing for one that is no Python package. Python itself counts as one.
std::optional<Requirement> parseCondaPackage(const QString &entry);
/// Spells Poetry's `^1.2`, `~1.2`, `1.2` and `*` as pip does.
QString specifiersFromPoetry(const QString &constraint);

/// A specifier that cannot be read allows everything.
bool allowsVersion(const QString &specifiers, const QVersionNumber &version);

/// The package that is known to give a top-level module. Other names are not guessed, since anyone
/// may have published a package under them.
std::optional<QString> packageOfModule(const QString &module);
/// Whether a module comes with Python, or with nearly every installation of it.
bool isPartOfPython(const QString &module);

} // namespace td
