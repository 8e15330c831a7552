#include "core/base/Files.h"

#include "core/base/Units.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QStandardPaths>

namespace td {

Result<QByteArray> readSmallFile(const QString &path, qint64 limit)
{
    const QFileInfo info(path);
    if (!info.exists())
        return Error{ErrorCode::NotFound, Tr::tr("%1 does not exist.").arg(path)};
    if (!info.isFile() || info.size() > limit) {
        return Error{
            ErrorCode::InvalidInput,
            Tr::tr("%1 is not a file of at most %2 KiB.").arg(path, QString::number(limit / kKiB)),
            Tr::tr("Check that it is the right file.")};
    }
    QFile file(path);
    const QByteArray contents = file.open(QIODevice::ReadOnly) ? file.read(limit) : QByteArray();
    if (file.error() != QFile::NoError) {
        return Error{ErrorCode::Failed, Tr::tr("Cannot read %1: %2.").arg(path, file.errorString()),
                     Tr::tr("Check the file's permissions.")};
    }
    return contents;
}

Result<> writeAtomically(const QString &path, const QByteArray &contents)
{
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.write(contents) == contents.size() && file.commit())
        return {};
    return Error{ErrorCode::Failed, Tr::tr("Cannot write %1: %2.").arg(path, file.errorString()),
                 Tr::tr("Check the folder's permissions and free space.")};
}

QString cacheFolder(const QString &name)
{
    const QString path = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) +
                         u"/traindock/"_s + name;
    if (!QFileInfo::exists(path) && QDir().mkpath(path))
        QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return path;
}

QString userDataPath(const QString &name)
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
           u"/traindock/"_s + name;
}

QString expandHome(const QString &path, const QString &home)
{
    return path == u"~" || path.startsWith(u"~/") ? home + path.mid(1) : path;
}

bool isWithin(const QString &path, const QString &folder)
{
    return path == folder || path.startsWith(folder.endsWith(u'/') ? folder : folder + u'/');
}

} // namespace td
