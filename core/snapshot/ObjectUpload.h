#pragma once

#include "core/base/Compressor.h"
#include "core/host/Host.h"
#include "core/snapshot/LocalSnapshot.h"

namespace td {

/// What an earlier upload of an object has left in a store.
struct ObjectPart
{
    QByteArray name;
    qint64 size = 0;
};

struct ObjectUpload
{
    QString store;
    Codec codec = Codec::Gzip;
    QList<const SnapshotEntry *> files = {};
    QHash<QByteArray, ObjectPart> parts = {}; ///< By the object's name.
};

/// Adds the file to a tar archive as `folder`/OBJECT. Fails with Reason::SourceChanged if it is no
/// longer what the snapshot says.
Result<> appendObject(QByteArray &tar, const QByteArray &folder, const LocalSnapshot &source,
                      const SnapshotEntry &file);

/// Streams files into a store's objects, and fails in the same way. Each arrives whole or not at
/// all.
Result<> uploadObjects(Host &host, const LocalSnapshot &source, const ObjectUpload &upload,
                       const Context &context);

Error cannotStore(const Command &command, const Exit &exit, const QString &store,
                  const QString &server);

} // namespace td
