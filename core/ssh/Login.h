#pragma once

#include "core/secrets/Secrets.h"
#include "core/ssh/Session.h"

namespace td::ssh {

/// Authenticates. Each secret is tried once; one that is rejected is forgotten.
Result<> logIn(const Session &session, const SshTarget &target, Secrets &secrets,
               const Context &context);

} // namespace td::ssh
