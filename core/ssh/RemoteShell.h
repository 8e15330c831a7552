#pragma once

#include <QByteArray>
#include <QSize>
#include <QString>

#include <optional>

namespace td::ssh {

/// sshd hands a command to the account's shell, whose quoting rules and rc files are unknown.
/// `line` means the same in all of them, and prints `marker` on stdout and stderr just before the
/// script starts. Whatever precedes the marker is an rc file's chatter.
struct RemoteCommand
{
    QByteArray line; ///< Empty for the login shell itself.
    QByteArray marker;
    std::optional<QSize> terminal = {};
};

/// Such a line with no marker.
QByteArray loginShellLine(const QString &script);

RemoteCommand wrapForLoginShell(const QString &script);

/// Removes everything up to and including a marker from a stream that comes in pieces.
class PreambleFilter
{
public:
    /// With no marker, everything passes.
    explicit PreambleFilter(QByteArray marker = {}) : m_marker(std::move(marker)) {}

    QByteArray pass(const QByteArray &piece);
    [[nodiscard]] bool isOpen() const { return m_marker.isEmpty(); }
    /// The end of what was held back; it explains a command that never started.
    [[nodiscard]] const QByteArray &preamble() const { return m_preamble; }

private:
    QByteArray m_marker;
    QByteArray m_preamble;
};

} // namespace td::ssh
