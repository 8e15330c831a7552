#pragma once

#include <QByteArray>
#include <QMap>

namespace td {

/// Reads `docker logs --timestamps`, gives the log without the stamps, and remembers how far it
/// has come, so that a second command can take up after a lost link with no gap or repeat.
class LogCursor
{
public:
    /// The part of this piece that is log and is new.
    QByteArray take(const QByteArray &piece);
    /// What was held back, once the log has really ended.
    QByteArray finish();
    /// Prepares for a new command and gives its `--since`; empty if nothing was read yet.
    QByteArray resume();
    /// The end of what came without a stamp, which is Docker's own word.
    [[nodiscard]] const QByteArray &complaints() const { return m_complaints; }

private:
    QByteArray deliver(QByteArray text);

    QByteArray m_pending;
    QByteArray m_stamp; ///< Of the line that is being read.
    QByteArray m_complaints;
    // Stamps of stdout and stderr can be slightly out of order, so a new command starts a little
    // early, and what each recent stamp has already given is skipped.
    QMap<QByteArray, qsizetype> m_given;
    QMap<QByteArray, qsizetype> m_toSkip;
};

} // namespace td
