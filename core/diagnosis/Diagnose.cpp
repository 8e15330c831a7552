#include "core/diagnosis/Diagnose.h"

#include "core/diagnosis/Rules.h"

namespace td::diagnosis {
namespace {

using Role = LogRule::Role;

constexpr qsizetype kQuotedLength = 400;
constexpr qsizetype kQuotedRows = 24;

/// The subject, if the line shows the sign.
std::optional<QString> matchSign(const Sign &sign, const LogLine &line)
{
    static const QRegularExpression mention(
        uR"(\A\W*(?:hint|tip|note|usage)\b|\b(?:if|when) you (?:see|get|hit)\b)"_s,
        QRegularExpression::CaseInsensitiveOption);
    const qsizetype at = line.kind == LogLine::Kind::Frame ? -1 : line.text.indexOf(sign.words);
    if (at < 0)
        return {};
    const qsizetype from = std::max<qsizetype>(at - kKiB, 0);
    const QRegularExpressionMatch match = sign.shape.match(line.text.mid(from, 2 * kKiB));
    if (!match.hasMatch() || line.text.mid(from, at - from).contains(mention))
        return {};
    return match.captured(1);
}

bool isEcho(const LogLine &line)
{
    return std::ranges::any_of(logRules(), [&line](const LogRule &rule) {
        return rule.role == Role::Echo && std::ranges::any_of(rule.signs, [&](const Sign &sign) {
                   return matchSign(sign, line).has_value();
               });
    });
}

/// Reads a piece of log for the fault that ended it.
class LogExaminer
{
public:
    LogExaminer(const Facts &facts, const QByteArray &log) : m_facts(facts), m_log(log)
    {
        findLastTrouble();
    }

    [[nodiscard]] const LogReading &log() const { return m_log; }
    /// The first of the closing tracebacks that does not merely echo another fault.
    [[nodiscard]] const std::optional<Traceback> &culprit() const { return m_culprit; }

    [[nodiscard]] std::optional<Finding> atEnd(const QList<Role> &roles) const
    {
        return apply(roles, m_start);
    }

    [[nodiscard]] std::optional<Finding> anywhere() const
    {
        std::optional<Finding> finding = apply({Role::Lingering}, 0);
        if (finding) {
            finding->certain = false;
            finding->evidence.prepend(Tr::tr("Earlier in the log:"));
        }
        return finding;
    }

    /// Secrets go first, so that the cut cannot leave half of one.
    [[nodiscard]] QString quote(qsizetype row, const QString &words = {}) const
    {
        const QString text = m_facts.redactor.hide(m_log.lines[row].text);
        const qsizetype at = text.size() > kQuotedLength ? text.indexOf(words) : 0;
        const qsizetype from = std::max<qsizetype>(at - kQuotedLength / 4, 0);
        return (from > 0 ? u"…"_s : QString()) + text.mid(from, kQuotedLength) +
               (from + kQuotedLength < text.size() ? u"…"_s : QString());
    }

    [[nodiscard]] QStringList quote(const Traceback &traceback) const
    {
        const QList<qsizetype> &rows = traceback.rows;
        QStringList texts;
        for (const qsizetype row : traceback.earlierMessages.mid(0, 3) + rows.first(1))
            texts.append(quote(row));
        if (rows.size() > kQuotedRows + 1)
            texts.append(u"  …"_s);
        for (const qsizetype row : rows.last(std::min(rows.size() - 1, kQuotedRows)))
            texts.append(quote(row));
        for (const qsizetype row : m_log.messageRows(traceback.message()).mid(1))
            texts.append(quote(row));
        return texts;
    }

    /// What the code said last, before any launcher reported its end.
    [[nodiscard]] QStringList lastWords() const
    {
        constexpr qsizetype kCount = 5;
        QStringList texts;
        if (const auto row = lastErrorRow()) {
            for (const qsizetype each : m_log.messageRows(*row))
                texts.append(quote(each));
            return texts;
        }
        for (qsizetype row = end() - 1; row >= 0 && texts.size() < kCount; --row) {
            if (!isAftermath(m_log.lines[row]))
                texts.prepend(quote(row));
        }
        return texts;
    }

    /// The first line of the error with which the code has ended, or nothing.
    [[nodiscard]] QString error() const
    {
        const auto row = m_culprit ? m_culprit->message() : lastErrorRow();
        return row ? quote(*row).trimmed() : QString();
    }

private:
    [[nodiscard]] qsizetype end() const { return m_log.wrapper.value_or(m_log.lines.size()); }

    /// Of an exception that has no Python traceback, since native code has thrown it.
    [[nodiscard]] std::optional<qsizetype> lastErrorRow() const
    {
        static const QRegularExpression error(
            uR"(\A(?:[\w.]*(?:Error|Exception): \S|\s*what\(\): )|terminated with exception: )"_s);
        for (qsizetype row = end() - 1; row >= m_start; --row) {
            if (m_log.lines[row].text.left(kQuotedLength).contains(error))
                return row;
        }
        return {};
    }

    /// The line that shows the sign, with all of the exception that the log ends with.
    [[nodiscard]] QStringList evidenceOf(qsizetype shown, const Sign &sign) const
    {
        QList<qsizetype> rows{shown};
        if (m_culprit && shown >= m_start)
            rows += m_culprit->earlierMessages.mid(0, 3) + m_log.messageRows(m_culprit->message());
        std::ranges::sort(rows);
        rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
        QStringList texts;
        for (const qsizetype row : std::as_const(rows))
            texts.append(quote(row, row == shown ? sign.words : QString()).trimmed());
        return texts;
    }

    /// The closing tracebacks are those with no training between them or after them.
    void findLastTrouble()
    {
        const QList<Traceback> &all = m_log.tracebacks;
        if (all.isEmpty() || m_log.goesOnAfter(all.last().message())) {
            m_start = m_log.lines.size();
            while (m_start > 0 && m_log.lines[m_start - 1].kind != LogLine::Kind::Progress &&
                   m_log.lines[m_start - 1].kind != LogLine::Kind::Success)
                --m_start;
            return;
        }
        m_start = all.last().start;
        for (auto one = all.rbegin(); one != all.rend(); ++one) {
            if (m_culprit && m_log.countProgress(one->message() + 1, m_start) > 0)
                break;
            m_start = std::min(m_start, one->start);
            m_superseded += one->earlierMessages;
            if (!isEcho(m_log.lines[one->message()]))
                m_culprit = *one;
        }
    }

    [[nodiscard]] bool isDecisive(qsizetype row) const
    {
        constexpr qsizetype kClosingLines = 10;
        if (m_culprit)
            return !m_superseded.contains(row);
        return m_log.wrapper > row || !m_log.tracebacks.isEmpty() ||
               m_log.lines.size() - row <= kClosingLines;
    }

    [[nodiscard]] std::optional<Finding> apply(const QList<Role> &roles, qsizetype start) const
    {
        for (const LogRule &rule : logRules()) {
            if (!roles.contains(rule.role))
                continue;
            if (auto finding = applyRule(rule, start))
                return finding;
        }
        return {};
    }

    [[nodiscard]] std::optional<Finding> applyRule(const LogRule &rule, qsizetype start) const
    {
        constexpr int kMostTries = 20;
        int tries = 0;
        for (qsizetype row = m_log.lines.size() - 1; row >= start && tries < kMostTries; --row) {
            for (const Sign &sign : rule.signs) {
                const std::optional<QString> subject = matchSign(sign, m_log.lines[row]);
                if (!subject)
                    continue;
                ++tries;
                if (auto finding = rule.apply({m_facts, m_log, row, *subject})) {
                    finding->certain = finding->certain && isDecisive(row);
                    finding->evidence = evidenceOf(row, sign) + finding->evidence;
                    return finding;
                }
            }
        }
        return {};
    }

    const Facts &m_facts;
    LogReading m_log;
    qsizetype m_start = 0; ///< Of the trouble with which the log ends.
    std::optional<Traceback> m_culprit;
    QList<qsizetype> m_superseded; ///< Messages of exceptions that led to another.
};

QByteArray endingOf(const Facts &facts)
{
    return facts.log.ending + '\n' + (facts.container ? facts.container->startError.toUtf8() : "");
}

/// For a log that comes without its container's state.
bool endsBadly(const LogExaminer &ending)
{
    static const QRegularExpression error(
        uR"(\A(?:[\w.]*(?:Error|Exception): |docker: |Error response|(?:\S+: )?(?i:error|fatal): ))"_s);
    const LogReading &log = ending.log();
    if (log.wrapper || log.lines.isEmpty())
        return log.wrapper && !log.goesOnAfter(*log.wrapper);
    const QString last = log.lines.last().text.left(kQuotedLength);
    return last.contains(error) || last.startsWith(u"Run 'docker ");
}

Finding unexplained(const Facts &facts, QStringList evidence, bool isTraceback,
                    const QString &error = {})
{
    QString summary = error.isEmpty() ? Tr::tr("The run failed.") : error;
    if (const auto code = facts.exitCode(); code && !error.isEmpty())
        summary = Tr::tr("%1 (exit code %2)").arg(error, QString::number(*code));
    else if (code)
        summary = Tr::tr("The run failed with exit code %1.").arg(*code);
    else if (facts.container)
        summary = Tr::tr("The container did not start.");
    return {Cause::Unknown, false, summary,
            isTraceback ? Tr::tr("It is none of the usual faults. Start from this traceback.")
                        : Tr::tr("It is none of the usual faults. The end of its log may say why."),
            std::move(evidence)};
}

std::optional<Finding> plainFromEnding(const Facts &facts, const LogExaminer &ending)
{
    if (facts.container && facts.container->state == TaskState::Running)
        return Finding{.summary = Tr::tr("The run has not ended."), .severity = Severity::Quiet};
    for (const StateRule rule : stateRules()) {
        if (auto finding = rule(facts, ending.log()))
            return finding;
    }
    if (auto finding = ending.atEnd({Role::Fatal, Role::Lingering}))
        return finding;
    if (ending.culprit())
        return unexplained(facts, ending.quote(*ending.culprit()), true, ending.error());
    return {};
}

Finding findCause(const Facts &facts)
{
    const LogExaminer ending(facts, endingOf(facts));
    if (auto finding = plainFromEnding(facts, ending))
        return *finding;

    const std::optional<Finding> echo = ending.atEnd({Role::Echo});
    const bool hasFailed = facts.container || echo || endsBadly(ending);
    const Finding nothing{.summary = Tr::tr("The log shows no fault."),
                          .severity = Severity::Quiet};
    if (!hasFailed && ending.log().goesOnAfter(-1))
        return nothing;
    const LogExaminer passages(facts, facts.log.passages);
    for (const LogExaminer *part : {&ending, &passages}) {
        // With no state to say that it failed, it takes more than a line that it has outlived.
        if (!hasFailed && (part->log().countProgress(0, part->log().lines.size()) > 0))
            continue;
        if (auto finding = part->anywhere()) {
            if (echo)
                finding->evidence << Tr::tr("At its end:") << echo->evidence.first();
            return *finding;
        }
    }
    if (echo)
        return *echo;
    if (!hasFailed)
        return nothing;
    for (const LogExaminer *part : {&ending, &passages}) {
        if (const QList<Traceback> &all = part->log().tracebacks; !all.isEmpty()) {
            return unexplained(facts,
                               ending.lastWords()
                                   << Tr::tr("Earlier in the log:")
                                   << part->quote(part->culprit().value_or(all.last())),
                               true);
        }
    }
    return unexplained(facts, ending.lastWords(), false, ending.error());
}

} // namespace

Finding diagnose(const Facts &facts)
{
    Finding finding = findCause(facts);
    if (const auto code = facts.exitCode();
        code && finding.cause != Cause::None && finding.cause != Cause::Unknown)
        finding.evidence.append(Tr::tr("The exit code was %1.").arg(*code));
    for (QString &line : finding.evidence)
        line = facts.redactor.hide(line);
    finding.summary = facts.redactor.hide(finding.summary);
    finding.remedy = facts.redactor.hide(finding.remedy);
    return finding;
}

QByteArrayList tellingWords()
{
    QByteArrayList words{kTracebackWords};
    for (const LogRule &rule : logRules()) {
        for (const Sign &sign : rule.role == Role::Lingering ? rule.signs : QList<Sign>())
            words.append(sign.words.toUtf8());
    }
    return words;
}

bool needsPassages(const Facts &facts)
{
    return !plainFromEnding(facts, LogExaminer(facts, endingOf(facts)));
}

} // namespace td::diagnosis
