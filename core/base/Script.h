#pragma once

#include <QString>

namespace td {

/// Fixed code for a POSIX shell. Values go in as $1, $2 and so on, and never into its text.
struct Script
{
    /// For a few lines that stand where they are used.
    Script(const char *lines) : text(QString::fromUtf8(lines)) {}

    /// The file NAME.sh of resources/scripts. A line `. ./OTHER.sh` in it is replaced by that file,
    /// and comments are left out, so the text can be sent to a server as it is.
    static Script load(const char *name);

    /// The same script, with `lines` run ahead of it.
    [[nodiscard]] Script after(const QString &lines) const;

    QString text;
    QString fileName = {}; ///< Empty unless it was loaded.
};

} // namespace td
