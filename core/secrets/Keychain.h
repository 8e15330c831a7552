#pragma once

#include "core/base/Result.h"

#include <optional>
#include <stop_token>

/// The system's keychain. Calls block, so they belong on a worker.
namespace td::keychain {

/// Whether it is worth looking for a keychain. Does not block.
bool mayExist();
std::optional<QString> read(const QString &key, const std::stop_token &stop);
Result<> write(const QString &key, const QString &secret, const std::stop_token &stop);
void erase(const QString &key, const std::stop_token &stop);

} // namespace td::keychain
