#pragma once

#include <QCoreApplication>
#include <QString>

namespace td {

using namespace Qt::StringLiterals;

/// Gives free functions a translation context: `Tr::tr("...")`.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(td::Tr)
};

} // namespace td
