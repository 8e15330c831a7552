#pragma once

#include "tests/support/Testing.h"

#include <QDir>

namespace td::test {

/// For tests that each start with an empty project, in a folder with an awkward name.
class ProjectFolder
{
protected:
    void startFolder()
    {
        m_root.emplace();
        QDir().mkpath(path());
    }

    [[nodiscard]] QString path(const char *name = "") const
    {
        return m_root->filePath(u"项目 1/"_s + QString::fromUtf8(name));
    }

    void put(const char *name, const QByteArray &contents = "x") const
    {
        writeFile(path(name), contents);
    }

private:
    std::optional<QTemporaryDir> m_root;
};

} // namespace td::test
