#include "core/snapshot/FileDigest.h"

#include "core/snapshot/Snapshot.h"
#include "core/sync/LocalFile.h"

namespace td {

QByteArray fileDigest(const Hash &sha256)
{
    return sha256.hex().left(kDigestLength);
}

QByteArray fileDigest(QByteArrayView contents)
{
    Hash hash(Hash::Kind::Sha256);
    hash.add(contents);
    return fileDigest(hash);
}

Result<QByteArray> readFileDigest(const Fd &file, qint64 size, const Context &context)
{
    Hash hash(Hash::Kind::Sha256);
    TD_CHECK(hashStart(file, size, hash, context.stop));
    return fileDigest(hash);
}

} // namespace td
