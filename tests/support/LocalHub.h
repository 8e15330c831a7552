#pragma once

#include "core/settings/Settings.h"
#include "tests/support/Testing.h"

#include <QProcess>

namespace td::test {

/// Puts the mirrors into the preferences.
void useMirrors(const Mirrors &mirrors);

/// Runs hub.py on the loopback. While it lives, it is the preferences' Hugging Face, and the user
/// has an empty cache for that.
class LocalHub
{
public:
    LocalHub();
    ~LocalHub();
    Q_DISABLE_COPY_MOVE(LocalHub)

    [[nodiscard]] const QString &url() const { return m_url; }
    /// What HF_HOME names.
    [[nodiscard]] QString home() const { return m_folder.filePath(u"home"_s); }
    void put(const char *path, const QByteArray &contents = {}) const;
    void remove(const char *path) const;
    /// Those since the last call.
    [[nodiscard]] QString takeRequests() const;
    void stop();

private:
    QTemporaryDir m_folder;
    QProcess m_server;
    QString m_url;
};

} // namespace td::test
