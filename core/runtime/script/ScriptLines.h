#pragma once

#include "core/runtime/script/ScriptRuntime.h"

namespace td {

/// The parts of a workload's script that do not depend on the runtime. Both arguments outlive it.
class ScriptLines
{
public:
    ScriptLines(const Workload &workload, const ScriptSite &site);

    /// Lines that load the user's modules; empty if there are none.
    static QString modules(const RuntimeChoice &choice);

    /// The workload's mounts, outer ones first, each with a folder of the host as its source.
    [[nodiscard]] const QList<Bind> &mounts() const { return m_mounts; }
    /// One word for the shell. A path in the run's folder is given by way of $TRAINDOCK_RUN.
    [[nodiscard]] QString word(const QString &text) const;
    /// Makes the volumes, and calls `function` of mount-places.sh for each mount inside another.
    [[nodiscard]] QString prepareMounts(const char *function) const;
    [[nodiscard]] QString chooseCards() const;
    /// Leaves the command to run in "$@". The words are quoted already.
    static QString chooseCommand(const QStringList &words);
    /// All of the script, for a workload that sees the host's own files.
    [[nodiscard]] QString withoutContainer() const;

private:
    /// Where a path of the workload is on the host. `skipped` is a mount that does not count.
    [[nodiscard]] QString onHost(const QString &path, const Bind *skipped = nullptr) const;
    [[nodiscard]] QString translated(const QString &text) const;

    const Workload &m_workload;
    QList<Bind> m_mounts;
};

} // namespace td
