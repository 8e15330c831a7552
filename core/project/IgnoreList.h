#pragma once

#include "core/base/Result.h"

#include <QRegularExpression>

namespace td {

/// The patterns of a .dockerignore, with Docker's meaning. Paths are relative and clean.
class IgnoreList
{
public:
    explicit IgnoreList(const QByteArray &text = {});
    /// A file that is missing ignores nothing.
    static Result<IgnoreList> load(const QString &file);

    [[nodiscard]] bool ignores(const QString &path) const;
    /// Whether a pattern may match something in the folder.
    [[nodiscard]] bool mayIgnoreIn(const QString &folder) const;
    /// Whether an exception may bring back something in the folder.
    [[nodiscard]] bool mayExceptIn(const QString &folder) const;

private:
    struct Pattern
    {
        QRegularExpression shape;
        QRegularExpression above; ///< Matches the folders that may hold a match.
        bool isException = false;
    };

    [[nodiscard]] bool mayMatchIn(const QString &folder, bool isException) const;

    QList<Pattern> m_patterns;
    QRegularExpression m_any; ///< Most paths match no pattern, and this tells so in one step.
};

/// The pattern that matches only this path.
QString ignorePatternOf(QString path);
/// Appends those of the lines that the file lacks, and makes it if it is missing.
Result<> addToDockerignore(const QString &path, const QStringList &wanted);

} // namespace td
