#include "core/secrets/Secrets.h"

#include "core/secrets/Keychain.h"

namespace td {

std::optional<QString> Secrets::known(const QString &key, const std::stop_token &stop)
{
    if (key.isEmpty())
        return {};
    if (const std::lock_guard lock(m_mutex); m_known.contains(key))
        return m_known.value(key);
    return keychain::read(key, stop);
}

std::optional<SecretAnswer> Secrets::obtain(const SecretQuestion &question, const Context &context)
{
    if (const auto secret = known(question.key, context.stop))
        return SecretAnswer{*secret};
    return context.prompter ? context.prompter->askSecret(question, context.stop) : std::nullopt;
}

void Secrets::accept(const QString &key, const SecretAnswer &answer, const Context &context)
{
    if (const std::lock_guard lock(m_mutex); !key.isEmpty())
        m_known.insert(key, answer.text);
    if (!answer.remember)
        return;
    if (const auto written = keychain::write(key, answer.text, context.stop); !written)
        context.report->warning(written.error());
}

void Secrets::reject(const QString &key, const Context &context)
{
    keychain::erase(key, context.stop);
    const std::lock_guard lock(m_mutex);
    m_known.remove(key);
}

bool Secrets::isEmpty() const
{
    const std::lock_guard lock(m_mutex);
    return m_known.isEmpty();
}

void Secrets::forgetAll(const Context &context)
{
    std::unique_lock lock(m_mutex);
    const QStringList keys = m_known.keys();
    lock.unlock();
    for (const QString &key : keys)
        reject(key, context);
}

} // namespace td
