#include "tests/support/LocalHub.h"

namespace td::test {

void useMirrors(const Mirrors &mirrors)
{
    const auto change = [&mirrors](Settings &settings) {
        settings.preferences.mirrors = mirrors;
        return Result<>();
    };
    VERIFY_OK(SettingsStore().update(change, Reporter::silent()));
}

LocalHub::LocalHub()
{
    m_server.start(u"python3"_s, {QFINDTESTDATA("hub.py"), m_folder.path()});
    m_server.waitForReadyRead();
    m_url = QString::fromUtf8(m_server.readLine()).trimmed();
    useMirrors({.hub = m_url});
    qputenv("HF_HOME", home().toUtf8());
    for (const char *name : {"HF_TOKEN", "HF_TOKEN_PATH", "HF_HUB_CACHE"})
        qunsetenv(name);
}

LocalHub::~LocalHub()
{
    stop();
    useMirrors({});
    qunsetenv("HF_HOME");
}

void LocalHub::put(const char *path, const QByteArray &contents) const
{
    writeFile(m_folder.filePath(QString::fromUtf8(path)), contents);
}

void LocalHub::remove(const char *path) const
{
    QFile::remove(m_folder.filePath(QString::fromUtf8(path)));
}

QString LocalHub::takeRequests() const
{
    const QByteArray lines = readFile(m_folder.filePath(u"requests"_s));
    remove("requests");
    return QString::fromUtf8(lines);
}

void LocalHub::stop()
{
    m_server.kill();
    m_server.waitForFinished();
}

} // namespace td::test
