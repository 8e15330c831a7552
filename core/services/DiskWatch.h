#pragma once

#include "core/base/Job.h"
#include "core/run/Run.h"

#include <QTimer>

namespace td {

class Workspace;

/// Looks at the free space of each server with a live run of the account's, whichever page is
/// shown.
class DiskWatch : public QObject
{
    Q_OBJECT

public:
    explicit DiskWatch(Workspace &workspace);

    /// From the free bytes at the latest looks, oldest first: whether less is left than a gigabyte,
    /// than two more of the largest step down would take, or than has gone in all that time.
    static bool isAboutToFill(const QList<qint64> &freeBytes);

signals:
    /// Once, until there has been room again.
    void fillingUp(const QString &server, const td::Run &run, qint64 freeBytes);

private:
    struct Disk
    {
        Job job{Priority::Background};
        QList<qint64> freeBytes;
        bool hasWarned = false;
    };

    void look();
    void note(Disk &disk, const QString &server, const Run &run, qint64 freeBytes);

    Workspace &m_workspace;
    QTimer m_timer;
    std::map<QString, Disk> m_disks; ///< By server.
};

} // namespace td
