#pragma once

#include "core/base/Context.h"

#include <QHash>

#include <mutex>

namespace td {

/// The passwords and passphrases of one machine. Those that worked stay in memory, and go to the
/// keychain if the user asked for that. Thread-safe; all but isEmpty() can block.
class Secrets
{
public:
    /// From memory or the keychain, without asking.
    std::optional<QString> known(const QString &key, const std::stop_token &stop);
    /// A known secret for the question's key, or else the user's answer.
    std::optional<SecretAnswer> obtain(const SecretQuestion &question, const Context &context);
    void accept(const QString &key, const SecretAnswer &answer, const Context &context);
    void reject(const QString &key, const Context &context);

    [[nodiscard]] bool isEmpty() const;
    /// Also from the keychain.
    void forgetAll(const Context &context);

private:
    mutable std::mutex m_mutex;
    QHash<QString, QString> m_known;
};

} // namespace td
