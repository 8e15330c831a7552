#pragma once

#include <QStringList>

namespace td::diagnosis {

constexpr const char *kTracebackWords = "Traceback (most recent call last):";

struct LogLine
{
    enum class Kind {
        Other,
        Frame,    ///< Of a traceback. It quotes code, so its words prove nothing.
        Progress, ///< Shows that the training went on.
        Success,
    };
    QString text; ///< Without the rank that a launcher has put before it.
    Kind kind = Kind::Other;
    QString rank = {};
};

/// Whether it is a C++ frame, or what a launcher or a tracker says when the code has died.
bool isAftermath(const LogLine &line);

/// A Python exception, with those that led to it.
struct Traceback
{
    qsizetype start = 0;
    QList<qsizetype> earlierMessages = {};
    QList<qsizetype> rows = {}; ///< Of the last exception: its heading, frames and message.

    [[nodiscard]] qsizetype message() const { return rows.last(); }
};

/// A piece of log, taken apart.
struct LogReading
{
    explicit LogReading(const QByteArray &log);

    /// Whether the training went on after that line. A progress bar may be drawn once more as the
    /// code dies, so it takes a few lines to tell.
    [[nodiscard]] bool goesOnAfter(qsizetype row) const;
    [[nodiscard]] qsizetype countProgress(qsizetype from, qsizetype to) const;

    /// The rows of a message that begins in that one. A C++ stack is no part of it.
    [[nodiscard]] QList<qsizetype> messageRows(qsizetype first) const;

    QList<LogLine> lines;        ///< None is blank.
    QList<Traceback> tracebacks; ///< The code's own.
    /// Where the last traceback starts with which a launcher says that a worker has ended.
    std::optional<qsizetype> wrapper;
};

} // namespace td::diagnosis
