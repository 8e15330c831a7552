#include "core/services/Activities.h"

#include "core/base/Log.h"

namespace td {

void Activities::begin(Job *job, const Activity &activity)
{
    qCInfo(workLog).noquote() << "Began:" << activity.title;
    m_keys.insert(activity.key, job);
    if (!activity.viewShowsWarnings)
        connect(job, &Job::warned, this, &Activities::warned);
    emit started(job, activity.title);
}

void Activities::finish(Job *job, const Activity &activity, const std::optional<Error> &problem,
                        bool isSeen)
{
    m_keys.remove(activity.key, job);
    job->deleteLater();
    if (problem)
        qCWarning(workLog).noquote() << "Failed:" << activity.title << '-'
                                     << errorCodeName(problem->code) << problem->message;
    else
        qCInfo(workLog).noquote() << "Done:" << activity.title;
    if (problem && !isSeen && problem->code != ErrorCode::Cancelled)
        emit failedUnseen({problem->code, tr("%1: %2").arg(activity.title, problem->message),
                           problem->remedy, problem->detail});
    emit ended();
}

} // namespace td
