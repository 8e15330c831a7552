#pragma once

#include "core/project/Spec.h"

/// Settings as the text of a field, and back.
namespace td::ui {

QString variablesText(const QList<Variable> &variables);
Result<> readVariables(QList<Variable> &variables, const QString &text);

QString sizeText(const std::optional<qint64> &size);
QString cpusText(const std::optional<double> &cpus);
QString graceText(const int &seconds);
QString portsText(const QList<int> &ports);
QString namesText(const QStringList &names);
Result<QStringList> parseNames(const QString &text);

QString timeText(const std::optional<int> &seconds);
QString retriesText(const int &count);

/// Values stand between commas or spaces, and in quotes if they hold any.
QString valuesText(const QStringList &values);
Result<QStringList> parseValues(const QString &text);
/// Bounds with no decimal point give whole numbers, unless they are too close for that.
QString boundsText(const Range &range);
Result<Range> parseBounds(const QStringList &values);

// An entry that stays keeps what its text does not show: a model's `files`, a download's `unpack`.
QString modelsText(const Spec &spec);
Result<> readModels(Spec &spec, const QString &text);
QString downloadsText(const Spec &spec);
Result<> readDownloads(Spec &spec, const QString &text);

} // namespace td::ui
