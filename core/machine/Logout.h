#pragma once

#include "core/base/Result.h"
#include "core/runtime/Engine.h"

namespace td {

/// Says so if runs would end when the account logs out. `ended` is what logout-facts.sh prints.
std::optional<Error> logoutProblem(const QStringList &ended, const Engine &engine,
                                   const QString &user, const QString &server);
/// The command that lets them go on.
QString lingerCommand(const QString &user);

} // namespace td
