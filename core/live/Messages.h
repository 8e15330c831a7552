#pragma once

#include "core/base/Json.h"
#include "core/base/Result.h"

#include <functional>

/// What a desktop and a Live's agent say to each other; resources/scripts/live is the other side.
namespace td::live {

constexpr int kProtocolVersion = 1;

struct Message
{
    Json head;
    QByteArray body = {};

    [[nodiscard]] QString type() const { return text("type"); }
    [[nodiscard]] QString text(const char *key) const { return textOf(member(head, key)); }
    [[nodiscard]] qint64 number(const char *key) const { return numberOf(member(head, key)); }
    [[nodiscard]] bool flag(const char *key) const { return isTrue(member(head, key)); }
    /// Paths are percent-encoded, since a name need not be UTF-8.
    [[nodiscard]] QByteArray path(const char *key = "path") const;
    [[nodiscard]] QByteArray encoded() const;
};

std::string encodedPath(const QByteArray &path);

using Send = std::function<void(const Message &)>;

class MessageReader
{
public:
    void add(const QByteArray &bytes) { m_unread += bytes; }
    /// Nothing until a whole one has come.
    Result<std::optional<Message>> next();

private:
    QByteArray m_unread;
};

} // namespace td::live
