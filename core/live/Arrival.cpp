#include "core/live/Arrival.h"

#include "core/base/Text.h"
#include "core/snapshot/FileDigest.h"
#include "core/sync/Destination.h"
#include "core/sync/LocalFile.h"

#include <QFile>

#include <sys/stat.h>
#include <unistd.h>

namespace td::live {
namespace {

Error cannotWrite(const QByteArray &path)
{
    return {ErrorCode::Failed,
            Tr::tr("Cannot write %1: %2.").arg(QFile::decodeName(path), systemMessage(errno)),
            Tr::tr("Live keeps its version. Check the permissions and the free space here, and "
                   "save it there again.")};
}

bool holds(const Fd &file, const Version &version, const Context &context)
{
    return file &&
           version.endsWith(
               readFileDigest(file, sizeOf(file), context.uncancellable()).value_or("none"));
}

/// Fails with EEXIST if the name is taken.
bool giveFreeName(const Destination &folder, const QByteArray &staged, const QByteArray &path)
{
    if (folder.link(staged, path))
        return true;
    // The disk may have no hard links.
    return errno != EEXIST && folder.move(staged, path);
}

} // namespace

Result<Arrival> receiveFile(const QByteArray &root, const QByteArray &path, const Version &base,
                            const QByteArray &contents, const Context &context)
{
    const Fd top = openSourceFolder(root);
    if (!base.isEmpty() && !holds(openSourceFile(top, path), base, context))
        return keepsChanging(QFile::decodeName(path));
    TD_TRY(folder, Destination::open(root));
    const Destination::Part part = folder->newPart();
    const QByteArray staged = kPartialFolder + ('/' + part.path);
    const uint mode = base.isEmpty() ? 0644 : base.split(' ').value(1).toUInt(nullptr, 8);
    if (!part.file || !writeAt(part.file, 0, contents) || ::fsync(part.file.get()) != 0)
        return cannotWrite(path);
    ::fchmod(part.file.get(), mode);
    Arrival arrival{fileVersion(mode, fileDigest(contents))};
    if (base.isEmpty()) {
        if (giveFreeName(*folder, staged, path))
            return arrival;
        return errno == EEXIST ? keepsChanging(QFile::decodeName(path)) : cannotWrite(path);
    }

    // The old file is read again once it is out of the way, in case it was saved since the check.
    QByteArray old = staged;
    if (!folder->exchange(staged, path)) {
        old += ".old";
        if (errno != EINVAL || !folder->move(path, old))
            return errno == ENOENT ? keepsChanging(QFile::decodeName(path)) : cannotWrite(path);
        if (!giveFreeName(*folder, staged, path)) {
            const Error error =
                errno == EEXIST ? keepsChanging(QFile::decodeName(path)) : cannotWrite(path);
            std::ignore = giveFreeName(*folder, old, path);
            return error;
        }
    }
    if (!holds(openSourceFile(top, old), base, context)) {
        arrival.displaced =
            QByteArray(path).insert(path.lastIndexOf('.'), ".desktop-" + randomHex(6).toLatin1());
        if (!folder->move(old, arrival.displaced))
            return cannotWrite(arrival.displaced);
    }
    return arrival;
}

} // namespace td::live
