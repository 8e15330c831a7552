#pragma once

#include <QByteArray>

#include <memory>

struct evp_md_ctx_st;

namespace td {

/// A running checksum at the processor's speed, which QCryptographicHash is far from.
class Hash
{
public:
    enum class Kind {
        Sha256, ///< What Docker names things by.
        Md5,    ///< Against accidents only. A server's md5sum is three times as fast as sha256sum.
    };

    explicit Hash(Kind kind);

    void add(QByteArrayView bytes);
    /// In lower-case hex, of all that was added so far.
    [[nodiscard]] QByteArray hex() const;

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st *)> m_state;
};

} // namespace td
