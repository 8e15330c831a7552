#pragma once

#include "core/base/Context.h"

#include <QUrl>

/// Windows, as it is seen from inside the Windows Subsystem for Linux.
namespace td {

/// The mode that a file of this computer gets on a server. Windows' drives show everything as
/// writable by everybody, and on a shared server it must not be.
uint modeForServer(uint mode);

/// Where the files of the Windows user are, as Linux paths.
struct WindowsUser
{
    QString home;   ///< Such as `/mnt/c/Users/me`.
    QString drives; ///< The folder with one entry for each drive, such as `/mnt/`.

    /// Turns a path such as `C:\keys\lab` into a Linux path, and leaves any other text as it is.
    [[nodiscard]] QString linuxPath(const QString &path) const;
    bool operator==(const WindowsUser &) const = default;
};

/// Nothing outside WSL, or where it may not start Windows' programs. The first call asks Windows,
/// so this belongs on a worker.
std::optional<WindowsUser> findWindowsUser(const Context &context);

/// The command that shows a web address in Windows' browser, a folder in Explorer, or a file in
/// Notepad. There is none outside WSL, or where Windows' programs are not on the PATH. Start it
/// detached: it may last as long as the window that it opens, and its exit status means nothing.
std::optional<Command> windowsOpenCommand(const QUrl &url);

} // namespace td
