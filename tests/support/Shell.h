#pragma once

#include "core/host/LocalHost.h"
#include "tests/support/Testing.h"

namespace td::test {

/// While it lives, `sh` is the shell of the current test row, for the product's commands too. It
/// also has an empty folder to work in.
class Shell
{
public:
    /// For initTestCase_data(): each test then runs in dash and in BusyBox's sh.
    static void addRows();

    /// A server has GNU's tools whatever its shell is, but an image may have only BusyBox's.
    enum class Tools { Server, Image };
    explicit Shell(Tools tools);
    ~Shell();
    Q_DISABLE_COPY_MOVE(Shell)

    [[nodiscard]] QString path(const char *name = "") const;
    /// Puts a program with this shell code on the PATH.
    void addProgram(const char *name, const QByteArray &code) const;
    /// Runs a file of resources/scripts, in the folder. `run` and `feed` pass their arguments on.
    [[nodiscard]] Exit run(const char *script, const QStringList &arguments = {},
                           const QByteArray &input = {}) const;

private:
    QTemporaryDir m_programs;
    QTemporaryDir m_folder;
    QByteArray m_formerPath = qgetenv("PATH");
};

} // namespace td::test
