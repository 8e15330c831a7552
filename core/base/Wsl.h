#pragma once

#include <QString>

/// Whether this program runs in the Windows Subsystem for Linux. core/host/Windows.h has what it
/// can ask of Windows there.
namespace td {

/// Empty outside WSL.
inline QString wslDistribution()
{
    return qEnvironmentVariable("WSL_DISTRO_NAME");
}

inline bool isWsl()
{
    return !wslDistribution().isEmpty();
}

} // namespace td
