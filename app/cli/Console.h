#pragma once

#include "core/base/Json.h"
#include "core/base/Units.h"

#include <stop_token>

namespace td::cli {

// Text from servers loses its control characters on the way to a terminal.
void printResult(const QString &line);
void printJson(const Json &json);
void printNote(const QString &line);
void printError(const QString &label, const Error &error);

/// Why stdout did not take a result, as when its disk is full.
std::optional<Error> outputProblem();
/// It is stopped at that moment, since there is no use in going on.
std::stop_source &outputStop();

/// Aligned columns. The first row is the heading.
QString tableText(const QList<QStringList> &rows);

/// Progress on stderr.
class ConsoleReporter final : public Reporter
{
public:
    /// If it is verbose, it also prints each command that changes something.
    explicit ConsoleReporter(bool isVerbose) : m_isVerbose(isVerbose) {}

    void step(Step step) override;
    void stepDone(const StepSummary &summary) override;
    void status(const QString &text) override;
    void command(const QString &machine, const Command &command) override;
    void output(const QByteArray &bytes) override;
    void bytes(ByteProgress progress) override;
    void warning(const Error &warning) override;
    void endProgressLine();

private:
    bool m_isVerbose;
    RateMeter m_meter;
    Clock::time_point m_lastProgress;
    bool m_inProgressLine = false;
};

/// A run's log, as the result of a command.
class LogPrinter final : public Reporter
{
public:
    enum class Format {
        Plain,
        PlainOnStderr, ///< For when stdout holds JSON.
        JsonLines,
    };

    explicit LogPrinter(Format format) : m_format(format) {}
    ~LogPrinter() override;
    Q_DISABLE_COPY_MOVE(LogPrinter)

    void status(const QString &text) override { printNote(text); }
    void output(const QByteArray &bytes) override;

private:
    void printLines(qsizetype size);

    Format m_format;
    QByteArray m_pending;
};

} // namespace td::cli
