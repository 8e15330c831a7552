#pragma once

#include "core/plan/LaunchPlan.h"
#include "core/run/FolderReader.h"
#include "core/run/Ports.h"

namespace td {

/// The names of the account's runs, as its folders and the labels give them.
QStringList runNamesOf(const RunFolders &folders, const LabelClaims &claims,
                       const Account &account);

/// The project's name with the next number, which is none of `taken`.
QString nextRunName(const QString &project, Purpose purpose, const QStringList &taken);

/// `wanted` if no run of the account has it, or with none the project's name with the next free
/// number, but none of `taken`. Only a Reservation makes the name safe from other launches.
Result<QString> chooseRunName(const QString &wanted, const QString &project, Purpose purpose,
                              const QList<Machine *> &servers, const QStringList &taken,
                              const Context &context);

/// Gives each server's part of a run the name, its own ID and its place in the group.
void nameParts(QList<LaunchFacts> &parts, const QList<Machine *> &servers, const QString &name,
               const QString &idEnding);

} // namespace td
