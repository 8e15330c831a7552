#pragma once

#include "core/base/Context.h"
#include "core/run/Run.h"

/// The places in the code that tracebacks and debuggers name.
namespace td {

struct SourcePlace
{
    QString path; ///< As the run saw it.
    int line = 0;
};

/// Where a line of output names a place.
struct SourceMention
{
    SourcePlace place;
    qsizetype start = 0;
    qsizetype length = 0;
};

/// It knows Python's tracebacks, faulthandler, pdb, and `path.py:12` as warnings and pytest write
/// it.
QList<SourceMention> findSourceMentions(const QString &line);

/// The path below the run's working folder; empty if it is elsewhere.
QString pathInCode(const Run &run, const QString &path);

struct SourceFile
{
    QString path; ///< On this computer.
    bool isCopy =
        false; ///< It is the run's version, read-only, as the project has another or none.
};

/// Gives the project's own file if that is what the run had.
Result<SourceFile> findSourceFile(const RunRef &subject, const QString &path,
                                  const Context &context);

} // namespace td
