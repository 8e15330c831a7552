#include "core/diagnosis/LogReading.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"

#include <QHash>
#include <QRegularExpression>

namespace td::diagnosis {
namespace {

constexpr qsizetype kMostLinesRead = 20'000;
constexpr qsizetype kTellingLength = 300;

LogLine::Kind kindOfLine(const QString &text)
{
    static const QRegularExpression progress(
        uR"(\b(?:step|epoch|iter|iteration|batch|loss)\b\W{0,3}\d|\d%\||\d/\d+ \[)"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression success(
        uR"(\A\W*(?:all |training (?:is |has )?)?(?:done|finished|completed?)\b)"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression other(uR"(Error\b|\Awandb:)"_s);
    const QString head = text.left(kTellingLength);
    if (head.contains(other))
        return LogLine::Kind::Other;
    if (head.contains(success))
        return LogLine::Kind::Success;
    return head.contains(progress) ? LogLine::Kind::Progress : LogLine::Kind::Other;
}

/// Follows the tracebacks of one process, whose lines may lie between those of others.
class TracebackReader
{
public:
    /// Gives a traceback once it has its message.
    std::optional<Traceback> take(qsizetype row, LogLine &line)
    {
        static const QRegularExpression message(uR"(\A[A-Za-z_][\w.]{0,200}(?::|\z))"_s);
        const QString &text = line.text;
        if (text.endsWith(QLatin1StringView(kTracebackWords)) && !text.contains(u"traceback : ")) {
            open(row, text.startsWith(u"Original "));
        } else if (m_open && text.front().isSpace()) {
            line.kind = LogLine::Kind::Frame;
            m_open->rows.append(row);
        } else if (m_open && text.contains(message)) {
            m_open->rows.append(row);
            m_last = std::exchange(m_open, {});
            return std::exchange(m_isIgnored, false) ? std::nullopt : m_last;
        } else if (m_open && row - m_open->rows.last() > kMostStrayLines) {
            m_open.reset();
        } else if (!m_open) {
            m_isChained = text.startsWith(u"During handling of the above") ||
                          text.startsWith(u"The above exception was the direct");
            m_isIgnored = text.startsWith(u"Exception ignored") || text == u"--- Logging error ---";
        }
        return {};
    }

private:
    static constexpr qsizetype kMostStrayLines = 20;

    void open(qsizetype row, bool isOriginal)
    {
        if (m_open) // Processes that have no prefix print theirs into each other.
            return;
        m_open = Traceback{row};
        if (m_last && (std::exchange(m_isChained, false) || isOriginal))
            m_open = Traceback{m_last->start, m_last->earlierMessages << m_last->message()};
        m_open->rows.append(row);
    }

    std::optional<Traceback> m_open;
    std::optional<Traceback> m_last;
    bool m_isChained = false;
    bool m_isIgnored = false;
};

bool isLaunchersOwn(const Traceback &traceback, const QList<LogLine> &lines)
{
    static const QRegularExpression wrapper(
        uR"(\A[\w.]*\b(?:ChildFailedError|SignalException|Process(?:Raised|Exited)Exception)\b)"_s);
    const QString &message = lines[traceback.message()].text;
    return message.contains(wrapper) ||
           (message.startsWith(u"subprocess.CalledProcessError") &&
            std::ranges::any_of(traceback.rows, [&lines](qsizetype row) {
                return lines[row].text.contains(u"distributed/launch.py");
            }));
}

} // namespace

bool isAftermath(const LogLine &line)
{
    static const QRegularExpression aftermath(
        uR"(\A(?:frame #\d|Exception raised from |wandb: (?!ERROR)|\W*C\+\+ Call Stack)|)"
        uR"(distributed[/.]elastic|sigkill_handler\]|destroy_process_group\(\) was not)"_s);
    return line.text.left(kTellingLength).contains(aftermath);
}

LogReading::LogReading(const QByteArray &log)
{
    // Docker's timestamp, then the rank as torchrun or mpirun writes it.
    static const QRegularExpression prefix(
        uR"(\A(?:\d{4}-\d\d-\d\dT[\d:.]+Z )?((?:\[[a-z]+\d+\]: ?|\[\d+,\d+\]<std\w+>:){0,2}))"_s);
    // A shell that quotes a word of a CRLF script prints its carriage return as it is.
    static const QRegularExpression quotedReturn(uR"(\r(?=[:'’]))"_s);
    const QStringList texts = withoutControls(QString::fromUtf8(log))
                                  .replace(quotedReturn, uR"(\r)"_s)
                                  .replace(u'\r', u'\n')
                                  .split(u'\n', Qt::SkipEmptyParts);
    QHash<QString, TracebackReader> readers;
    for (const QString &whole : texts.last(std::min(texts.size(), kMostLinesRead))) {
        const QRegularExpressionMatch rank = prefix.match(whole);
        QString text = whole.mid(rank.capturedLength());
        while (!text.isEmpty() && text.back().isSpace())
            text.chop(1);
        if (text.isEmpty())
            continue;
        lines.append({text, kindOfLine(text), rank.captured(1).trimmed()});
        const auto traceback = readers[rank.captured(1)].take(lines.size() - 1, lines.last());
        if (!traceback)
            continue;
        if (isLaunchersOwn(*traceback, lines)) {
            wrapper = traceback->rows.first();
            continue;
        }
        tracebacks.removeIf([&](const Traceback &link) { return link.start == traceback->start; });
        tracebacks.append(*traceback);
    }
}

QList<qsizetype> LogReading::messageRows(qsizetype first) const
{
    constexpr qsizetype kMostRows = 10;
    constexpr qsizetype kFarthest = 40;
    static const QRegularExpression another(
        uR"(\A(?:Traceback|Original Traceback|During handling|The above exception|)"
        uR"(Exception ignored|\[?[EWI]?\d{4}[ -]\d))"_s);
    static const QRegularExpression word(uR"(\w)"_s);
    QList<qsizetype> rows{first};
    for (qsizetype row = first + 1;
         row < std::min(lines.size(), first + kFarthest) && rows.size() < kMostRows; ++row) {
        const LogLine &line = lines[row];
        if (line.rank != lines[first].rank)
            continue;
        if (line.kind != LogLine::Kind::Other || isAftermath(line) || line.text.contains(another))
            break;
        if (line.text.contains(word))
            rows.append(row);
    }
    return rows;
}

bool LogReading::goesOnAfter(qsizetype row) const
{
    constexpr qsizetype kEnough = 3;
    return countProgress(row + 1, lines.size()) >= kEnough ||
           std::ranges::count(lines.mid(row + 1), LogLine::Kind::Success, &LogLine::kind) > 0;
}

qsizetype LogReading::countProgress(qsizetype from, qsizetype to) const
{
    return std::ranges::count(lines.begin() + std::min(from, to), lines.begin() + to,
                              LogLine::Kind::Progress, &LogLine::kind);
}

} // namespace td::diagnosis
