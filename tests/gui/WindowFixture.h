#pragma once

#include "tests/gui/App.h"

namespace td::test {

/// For tests that each start with a clear lab, an empty folder and a new window.
class WindowFixture
{
protected:
    void openWindow(const QList<SavedServer> &servers)
    {
        lab::clear();
        m_folder.emplace();
        App::resetSettings(servers);
        m_app.emplace();
    }

    /// Writes the project `job`, opens it and presses Run.
    void runJob(const QByteArray &yaml, const QByteArray &buildSteps = {})
    {
        const QString folder = m_folder->filePath(u"job"_s);
        lab::writeProject(folder, yaml, buildSteps);
        m_app->openFolder(folder);
        m_app->click("run");
    }

    std::optional<QTemporaryDir> m_folder;
    std::optional<App> m_app;
};

} // namespace td::test
