#pragma once

#include "core/host/Windows.h"
#include "core/ssh/SshTarget.h"

/// Under WSL, a user's hosts and keys are often those of Windows' own OpenSSH.
namespace td {

/// Rewrites what Windows' `ssh.exe -G` prints into what Linux's `ssh -G` would.
QByteArray linuxSshDump(const QByteArray &dump, const WindowsUser &user);

/// Lets a host of Linux's ssh_config use Windows' files too. A key that is missing from `~/.ssh` is
/// looked for in the Windows user's `.ssh`, and the host keys that are known there count.
SshTarget withWindowsFiles(SshTarget target, const WindowsUser &user);

} // namespace td
