#pragma once

#include "core/base/Prompter.h"

#include <QStringList>

namespace td::test {

/// Answers every question the same way, and keeps what it was asked.
class ScriptedUser final : public Prompter
{
public:
    bool trustHostKey(const HostKeyQuestion &question, const std::stop_token & /*stop*/) override
    {
        fingerprints.append(question.fingerprint);
        return trusts;
    }

    std::optional<SecretAnswer> askSecret(const SecretQuestion &question,
                                          const std::stop_token & /*stop*/) override
    {
        prompts.append(question.prompt);
        return secret ? std::optional(SecretAnswer{*secret}) : std::nullopt;
    }

    bool trusts = true;
    std::optional<QString> secret;
    QStringList fingerprints;
    QStringList prompts;
};

} // namespace td::test
