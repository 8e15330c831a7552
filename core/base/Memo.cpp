#include "core/base/Memo.h"

#include "core/base/Files.h"
#include "core/base/Text.h"

#include <QDateTime>
#include <QDir>

#include <cstdio>

namespace td {

Memo::Memo(const char *kind, const QStringList &key)
    : m_path(cacheFolder(QString::fromLatin1(kind)) + u'/' +
             sha256Hex(key.join(QChar::Null).toUtf8()).left(32))
{}

std::optional<QByteArray> Memo::read() const
{
    QFile file(m_path);
    if (!file.open(QIODevice::ReadOnly) || file.size() == 0)
        return {};
    file.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
    return file.readAll();
}

void Memo::write(const QByteArray &contents) const
{
    if (const QFileInfo info(m_path); !info.exists()) {
        const QDateTime oldest = QDateTime::currentDateTimeUtc().addMonths(-2);
        for (const QFileInfo &other : info.dir().entryInfoList(QDir::Files, QDir::Unsorted)) {
            if (other.lastModified() < oldest)
                QFile::remove(other.filePath());
        }
    }
    // QSaveFile would wait for the disk, which a launch has no time for.
    QFile file(m_path + u'.' + randomHex(8));
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size() ||
        !file.flush() ||
        std::rename(QFile::encodeName(file.fileName()).constData(),
                    QFile::encodeName(m_path).constData()) != 0)
        file.remove();
}

void Memo::remove() const
{
    QFile::remove(m_path);
}

} // namespace td
