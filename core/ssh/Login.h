#pragma once

#include "core/ssh/Session.h"

#include <QHash>

namespace td::ssh {

/// Secrets that worked, kept in memory only, so that a new connection need not ask again.
struct Credentials
{
    std::optional<QString> password;
    QHash<QString, QString> passphrases; ///< By key file.
};

/// Authenticates. Each secret is tried once; one that is rejected is forgotten.
Result<> logIn(const Session &session, const SshTarget &target, Credentials &credentials,
               const Context &context);

} // namespace td::ssh
