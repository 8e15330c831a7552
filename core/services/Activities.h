#pragma once

#include "core/base/Job.h"

#include <QHash>
#include <QPointer>

namespace td {

struct Activity
{
    QString title;
    QString key = {};               ///< What isRunning() knows it by, if anyone has to ask.
    bool viewShowsWarnings = false; ///< Otherwise Activities::warned() passes them on.
};

/// The key of every launch.
inline const QString kLaunchActivity = QStringLiteral("launch");

/// Owns the work that the user has started, such as launches and transfers. It goes on whatever
/// becomes of the view that started it, until it ends, is cancelled or the app quits. GUI thread.
class Activities : public QObject
{
    Q_OBJECT

public:
    explicit Activities(Prompter &prompter) : m_prompter(prompter) {}

    /// Calls `work(context)` on a worker, and then `done(result)` here if `view` still exists. The
    /// job is for connecting to its signals, and is deleted after its end.
    template <typename Work, typename Done>
    Job *start(const Activity &activity, Work work, const QObject *view, Done done)
    {
        auto *job = new Job(&m_prompter, this);
        job->start(std::move(work), [=, this, viewer = QPointer(view)](const auto &result) {
            std::optional<Error> problem;
            if (!result)
                problem = result.error();
            else if constexpr (requires { result->problem(); })
                problem = result->problem();
            finish(job, activity, problem, !viewer.isNull());
            if (viewer)
                done(result);
        });
        begin(job, activity);
        return job;
    }

    [[nodiscard]] bool isRunning(const QString &key) const { return m_keys.contains(key); }

signals:
    void started(td::Job *job, const QString &title);
    void ended();
    void warned(const td::Error &warning);
    /// It has failed, and its view is no longer there to say so.
    void failedUnseen(const td::Error &error);

private:
    void begin(Job *job, const Activity &activity);
    void finish(Job *job, const Activity &activity, const std::optional<Error> &problem,
                bool isSeen);

    Prompter &m_prompter;
    QMultiHash<QString, Job *> m_keys;
};

} // namespace td
