#pragma once

#include "core/base/Job.h"

#include <QDeadlineTimer>
#include <QTimer>

#include <map>

namespace td {

class Workspace;

/// Runs a server's command for when all is done, such as one that shuts a rented box down. That is
/// once a run that it has seen going has ended, no other is left, every result there has a copy on
/// this computer, and all that has held for the server's number of minutes.
class FinishWatch : public QObject
{
    Q_OBJECT

public:
    explicit FinishWatch(Workspace &workspace);

    /// What it is waiting for, in a sentence. Empty if the server has no such command.
    [[nodiscard]] QString status(const QString &server) const;

signals:
    void changed();

private:
    struct Watch
    {
        bool hasSeenWork = false;
        QDeadlineTimer nextLook;
        std::optional<QDeadlineTimer> due; ///< Set while all is home.
        QString status;
        Job job{Priority::Background};
    };

    void review();
    void look(const QString &server, Watch &watch);
    void takeLook(const QString &server, Watch &watch, const Result<QStringList> &lacking);
    void runCommand(const QString &server);
    /// Gives whether that is news.
    bool tell(Watch &watch, const QString &status);

    Workspace &m_workspace;
    QTimer m_review;
    std::map<QString, Watch> m_watches;
};

} // namespace td
