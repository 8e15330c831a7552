#pragma once

#include <QLoggingCategory>

namespace td {

/// The app's own log. Nothing that may hold a secret goes into it: no arguments of commands, no
/// output of them, and no details of errors.
Q_DECLARE_LOGGING_CATEGORY(commandLog)
Q_DECLARE_LOGGING_CATEGORY(launchLog)
Q_DECLARE_LOGGING_CATEGORY(sshLog)
Q_DECLARE_LOGGING_CATEGORY(workLog)

/// When the file reaches this size it becomes NAME.1, and the one before that is dropped.
constexpr qint64 kLogFileLimit = 1 << 20;

QString logFilePath();
/// From now on, the categories above go to that file. Qt's own messages still go to stderr.
void startLogFile();
/// The last lines of the log, from both of its files.
QString recentLog(int lines);

} // namespace td
