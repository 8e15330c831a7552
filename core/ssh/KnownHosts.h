#pragma once

#include "core/ssh/Session.h"

namespace td::ssh {

/// What the known_hosts files say about one server.
class KnownHosts
{
public:
    explicit KnownHosts(SshTarget target);

    [[nodiscard]] QStringList keyTypes() const;
    /// Passes a known key, asks about and records an unknown one, refuses a changed or revoked one.
    Result<> verify(const Session &session, const Context &context) const;

private:
    struct Entry
    {
        Key key;
        QString file;
        int line = 0;
        bool revoked = false;
    };

    void read(const QString &file);
    Result<> admit(ssh_key key, const Context &context) const;

    SshTarget m_target;
    std::vector<Entry> m_entries;
};

} // namespace td::ssh
