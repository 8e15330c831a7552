#include "app/cli/Console.h"

#include "core/base/Text.h"

#include <QRegularExpression>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <unistd.h>

namespace td::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<int> outputErrno = 0;

void put(FILE *stream, const QByteArray &bytes)
{
    const auto size = size_t(bytes.size());
    const bool isWritten =
        std::fwrite(bytes.constData(), 1, size, stream) == size && std::fflush(stream) == 0;
    if (!isWritten && stream == stdout) {
        outputErrno = errno;
        outputStop().request_stop();
    }
}

/// The size of the text without a character or an escape sequence at its end that is not whole yet.
qsizetype completeSize(const QByteArray &text)
{
    static const QRegularExpression unfinished(
        uR"((\x1b(\[[0-?]*[ -/]*|\][^\a\x1b\n]*)?|[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})\z)"_s);
    return text.size() - unfinished.match(QString::fromLatin1(text.right(256))).capturedLength();
}

void putUntrusted(FILE *stream, const QByteArray &bytes)
{
    const bool isTerminal = ::isatty(::fileno(stream)) != 0;
    put(stream, isTerminal ? withoutControls(QString::fromUtf8(bytes)).toUtf8() : bytes);
}

/// On a terminal, where Chinese takes two for each character.
qsizetype columnsOf(const QString &text)
{
    static const QRegularExpression wide(
        uR"([\x{2e80}-\x{a4cf}\x{ac00}-\x{d7a3}\x{ff01}-\x{ff60}])"_s);
    return text.size() + text.count(wide);
}

} // namespace

void printResult(const QString &line)
{
    put(stdout, withoutControls(line).toUtf8() + '\n');
}

std::optional<Error> outputProblem()
{
    if (outputErrno == 0)
        return {};
    return Error{outputErrno == ENOSPC || outputErrno == EDQUOT ? ErrorCode::NoSpace
                                                                : ErrorCode::Failed,
                 Tr::tr("The output could not be written: %1.").arg(systemMessage(outputErrno)),
                 Tr::tr("Free some space where it goes, or send it elsewhere.")};
}

std::stop_source &outputStop()
{
    static std::stop_source source;
    return source;
}

QString tableText(const QList<QStringList> &rows)
{
    QStringList lines(rows.size());
    for (qsizetype column = 0; column < rows[0].size(); ++column) {
        qsizetype width = 0;
        for (const QStringList &row : rows)
            width = std::max(width, columnsOf(row[column].simplified()));
        const bool isLast = column + 1 == rows[0].size();
        for (qsizetype row = 0; row < rows.size(); ++row) {
            const QString cell = rows[row][column].simplified();
            lines[row] += cell + QString(isLast ? 0 : width + 2 - columnsOf(cell), u' ');
        }
    }
    return lines.join(u'\n');
}

void printJson(const Json &json)
{
    put(stdout, jsonText(json));
}

void printNote(const QString &line)
{
    put(stderr, withoutControls(line).toUtf8() + '\n');
}

void printError(const QString &label, const Error &error)
{
    printNote(label + u": "_s + error.message);
    if (!error.detail.isEmpty())
        printNote(u"    "_s + QString(error.detail).replace(u'\n', u"\n    "_s));
    if (!error.remedy.isEmpty())
        printNote(error.remedy);
}

void ConsoleReporter::step(Step step)
{
    endProgressLine();
    printNote(u"==> "_s + stepTitle(step));
}

void ConsoleReporter::stepDone(const StepSummary &summary)
{
    status(Tr::tr("%1 [%2]").arg(summary.text, summary.tookText()));
}

void ConsoleReporter::status(const QString &text)
{
    endProgressLine();
    m_meter.reset();
    printNote(text);
}

void ConsoleReporter::command(const QString &machine, const Command &command)
{
    if (!m_isVerbose)
        return;
    endProgressLine();
    printNote(u"[%1] $ %2"_s.arg(machine, command.toDisplay()));
}

void ConsoleReporter::output(const QByteArray &bytes)
{
    putUntrusted(stderr, bytes);
}

void ConsoleReporter::bytes(ByteProgress progress)
{
    static const bool isTerminal = ::isatty(STDERR_FILENO) != 0;
    const auto now = Clock::now();
    if (now - m_lastProgress < (isTerminal ? 200ms : 2000ms))
        return;
    m_lastProgress = now;
    m_meter.add(progress, now);
    const QByteArray text = m_meter.describe().toUtf8();
    put(stderr, isTerminal ? "\r\x1b[K" + text : text + '\n');
    m_inProgressLine = isTerminal;
}

void ConsoleReporter::warning(const Error &warning)
{
    endProgressLine();
    printError(Tr::tr("warning"), warning);
}

void ConsoleReporter::endProgressLine()
{
    if (std::exchange(m_inProgressLine, false))
        put(stderr, "\r\x1b[K");
}

LogPrinter::~LogPrinter()
{
    printLines(m_pending.size());
}

void LogPrinter::output(const QByteArray &bytes)
{
    m_pending += bytes;
    const qsizetype ready =
        m_format == Format::JsonLines ? m_pending.lastIndexOf('\n') + 1 : completeSize(m_pending);
    printLines(m_pending.size() > kMiB ? m_pending.size() : ready);
}

void LogPrinter::printLines(qsizetype size)
{
    const QByteArray text = m_pending.left(size);
    m_pending.remove(0, size);
    if (m_format != Format::JsonLines) {
        putUntrusted(m_format == Format::Plain ? stdout : stderr, text);
    } else if (!text.isEmpty()) {
        for (const QByteArray &line : text.chopped(text.endsWith('\n') ? 1 : 0).split('\n')) {
            const Json json{{"line", QString::fromUtf8(line)}};
            put(stdout, QByteArray::fromStdString(json.dump()) + '\n');
        }
    }
}

} // namespace td::cli
