#include "core/base/Log.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"

#include <QDateTime>
#include <QDir>
#include <QFile>

#include <cstdio>
#include <mutex>

namespace td {

Q_LOGGING_CATEGORY(commandLog, "traindock.command", QtInfoMsg)
Q_LOGGING_CATEGORY(launchLog, "traindock.launch", QtInfoMsg)
Q_LOGGING_CATEGORY(sshLog, "traindock.ssh", QtInfoMsg)
Q_LOGGING_CATEGORY(workLog, "traindock.work", QtInfoMsg)

namespace {

QtMessageHandler otherMessages = nullptr;

// The window and the command line share the file, so it is opened anew for each line.
void appendToLogFile(const QString &line)
{
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    const QString path = logFilePath();
    const QFileInfo info(path);
    if (info.size() >= kLogFileLimit)
        std::rename(QFile::encodeName(path).constData(),
                    QFile::encodeName(path + u".1"_s).constData());
    QDir().mkpath(info.path());
    QFile file(path);
    if (file.open(QIODevice::Append, QFile::ReadOwner | QFile::WriteOwner))
        file.write(line.toUtf8() + '\n');
}

void handleMessage(QtMsgType type, const QMessageLogContext &origin, const QString &message)
{
    constexpr qsizetype kLongestMessage = 1000;
    const QLatin1StringView category(origin.category);
    if (!category.startsWith(u"traindock.")) {
        otherMessages(type, origin, message);
        return;
    }
    appendToLogFile(
        u"%1 %2 %3: %4"_s.arg(QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs),
                              QString::number(QCoreApplication::applicationPid()), category,
                              withoutControls(message.left(kLongestMessage)).simplified()));
}

} // namespace

QString logFilePath()
{
    return qEnvironmentVariable("XDG_STATE_HOME", QDir::homePath() + u"/.local/state"_s) +
           u"/traindock/traindock.log"_s;
}

void startLogFile()
{
    if (!otherMessages)
        otherMessages = qInstallMessageHandler(handleMessage);
}

QString recentLog(int lines)
{
    const auto read = [](const QString &path) {
        return readSmallFile(path, 2 * kLogFileLimit).value_or(QByteArray());
    };
    return lastLines(read(logFilePath() + u".1"_s) + read(logFilePath()), lines);
}

} // namespace td
