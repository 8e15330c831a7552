#pragma once

#include "core/base/Prompter.h"

namespace td::cli {

/// Asks on the terminal. Without one, or with SSH_ASKPASS_REQUIRE set to force or prefer, it asks
/// the program named in SSH_ASKPASS, or for sudo's password the one in SUDO_ASKPASS.
class TerminalPrompter final : public Prompter
{
public:
    bool trustHostKey(const HostKeyQuestion &question, const std::stop_token &stop) override;
    std::optional<SecretAnswer> askSecret(const SecretQuestion &question,
                                          const std::stop_token &stop) override;
};

} // namespace td::cli
