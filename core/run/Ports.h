#pragma once

#include "core/machine/Machine.h"

namespace td {

/// What the labels of runs lay claim to on a server.
struct LabelClaims
{
    QStringList runNames; ///< Of the account's own.
    QList<int> ports;
};

Result<LabelClaims> readLabelClaims(Machine &server, const Context &context);

/// A port that is none of `taken`. It is from below the range that the kernel hands out, and chance
/// keeps two launches at once apart.
Result<quint16> choosePort(const QList<int> &taken, const QString &server);
/// One that nothing on the server uses, and that no run lays claim to.
Result<quint16> chooseFreePort(Machine &server, const Context &context);

/// Reads what ports-in-use.sh prints.
QList<int> parsePortsInUse(const QByteArray &output, bool onlyListening);

} // namespace td
