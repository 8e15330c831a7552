#include "core/base/Hash.h"

#include "core/base/Owned.h"

#include <openssl/evp.h>

namespace td {

Hash::Hash(Kind kind) : m_state(EVP_MD_CTX_new(), EVP_MD_CTX_free)
{
    EVP_DigestInit_ex(m_state.get(), kind == Kind::Sha256 ? EVP_sha256() : EVP_md5(), nullptr);
}

void Hash::add(QByteArrayView bytes)
{
    EVP_DigestUpdate(m_state.get(), bytes.data(), size_t(bytes.size()));
}

QByteArray Hash::hex() const
{
    const Owned<EVP_MD_CTX, EVP_MD_CTX_free> copy(EVP_MD_CTX_new());
    QByteArray digest(EVP_MAX_MD_SIZE, '\0');
    uint size = 0;
    EVP_MD_CTX_copy_ex(copy.get(), m_state.get());
    EVP_DigestFinal_ex(copy.get(), reinterpret_cast<uchar *>(digest.data()), &size);
    return digest.left(size).toHex();
}

} // namespace td
