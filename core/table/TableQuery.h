#pragma once

#include "core/table/RunTable.h"

/// Filtering, sorting and exporting a table. Rows and columns are given by their indexes.
namespace td {

using Indexes = QList<qsizetype>;

/// Each word has to fit: `lr<0.01`, `optimizer=adam`, `state!=failed`, `starred`, or any text that
/// a name, state, tag or parameter contains.
Indexes filterRows(const RunTable &table, const QString &filter);
/// Numbers come before text, and what is missing comes last in either order.
void sortRows(const RunTable &table, Indexes &rows, qsizetype column, Qt::SortOrder order);

/// RFC 4180, with numbers in full. Text that a spreadsheet would take for a formula gets an
/// apostrophe before it. The columns `starred` and `best` follow the given ones.
QByteArray tableToCsv(const RunTable &table, const Indexes &rows, const Indexes &columns);

} // namespace td
