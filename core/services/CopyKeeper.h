#pragma once

#include "core/base/Job.h"
#include "core/machine/Machine.h"
#include "core/run/Run.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace td {

class Workspace;

/// Carries out the rules of "Keep a copy here" for all runs, whichever page is shown.
class CopyKeeper : public QObject
{
    Q_OBJECT

public:
    explicit CopyKeeper(Workspace &workspace);

signals:
    void arrived(const QString &server, const td::Run &run, const QStringList &paths);

private:
    struct CopyTask
    {
        KeepRule rule;
        std::shared_ptr<Machine> machine;
        Job job{Priority::Background};
        QDeadlineTimer pause; ///< After a failure.
        bool isShown = false; ///< In the activity strip.
        QString complaint;
    };

    void review();
    void begin(CopyTask &task, const QString &server, const Run &run);
    void finish(CopyTask &task, const Run &run, const Result<> &result);

    Workspace &m_workspace;
    QTimer m_review;
    std::map<QString, CopyTask> m_tasks; ///< By the runs' IDs.
};

} // namespace td
