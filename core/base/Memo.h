#pragma once

#include "core/base/Tr.h"

#include <optional>

namespace td {

/// Something that was found out once, kept in the user's cache. It may be gone or cut short at any
/// time, and it is removed after two months without use.
class Memo
{
public:
    /// `kind` names a folder, and ends in the version of its format. `key` is any texts.
    Memo(const char *kind, const QStringList &key);

    [[nodiscard]] std::optional<QByteArray> read() const;
    void write(const QByteArray &contents) const;
    void remove() const;

private:
    QString m_path;
};

} // namespace td
