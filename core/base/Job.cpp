#include "core/base/Job.h"

#include "core/base/Fd.h"

#include <QThreadPool>

#include <condition_variable>
#include <mutex>

namespace td {
namespace {

constexpr qsizetype kMaxPendingOutput = qsizetype(64) * 1024;
constexpr Milliseconds kProgressInterval{100};
// Jobs mostly wait, some for as long as the app is open, so none may queue behind another.
constexpr int kMaxWorkers = 1024;

QThreadPool &workers()
{
    static QThreadPool pool;
    pool.setMaxThreadCount(kMaxWorkers);
    return pool;
}

} // namespace

/// The worker's handle on its Job, which may be gone at any time.
class Job::Link final : public Reporter, public std::enable_shared_from_this<Link>
{
public:
    explicit Link(Job *job) : m_job(job) {}

    std::stop_source stopSource;

    void cut()
    {
        stopSource.request_stop();
        const std::lock_guard lock(m_mutex);
        m_job = nullptr;
    }

    void post(std::function<void(Job &)> call)
    {
        const std::lock_guard lock(m_mutex);
        if (!m_job)
            return;
        QMetaObject::invokeMethod(
            m_job,
            [job = m_job, self = shared_from_this(), call = std::move(call)] {
                if (job->m_link == self)
                    call(*job);
            },
            Qt::QueuedConnection);
    }

    void step(Step step) override
    {
        post([step](Job &job) { emit job.stepStarted(step); });
    }

    void stepDone(const StepSummary &summary) override
    {
        post([summary](Job &job) { emit job.stepDone(summary); });
    }

    void status(const QString &text) override
    {
        post([text](Job &job) { emit job.statusChanged(text); });
    }

    void resting() override
    {
        post([](Job &job) { emit job.rested(); });
    }

    void outcome(const QString &text) override
    {
        status(text);

        post([text](Job &job) { emit job.achieved(text); });
    }

    void command(const QString &machine, const Command &command) override
    {
        post([line = u"[%1] $ %2"_s.arg(machine, command.toDisplay())](Job &job) {
            emit job.commandRun(line);
        });
    }

    // Holds the worker back while the owner is behind, so a flood of output costs no memory.
    void output(const QByteArray &bytes) override
    {
        std::unique_lock lock(m_mutex);
        if (!m_drained.wait(lock, stopSource.get_token(),
                            [this] { return m_output.size() < kMaxPendingOutput; }))
            return;
        const bool isFirst = m_output.isEmpty();
        m_output.append(bytes);
        lock.unlock();
        if (isFirst)
            post([this](Job &job) { emit job.outputAdded(takeOutput()); });
    }

    void bytes(ByteProgress progress) override
    {
        const auto now = Clock::now();
        if (now - m_lastProgress < kProgressInterval)
            return;
        m_lastProgress = now;
        post([progress](Job &job) { emit job.bytesChanged(progress); });
    }

    void warning(const Error &warning) override
    {
        post([warning](Job &job) { emit job.warned(warning); });
    }

private:
    QByteArray takeOutput()
    {
        const std::lock_guard lock(m_mutex);
        m_drained.notify_all();
        return std::exchange(m_output, {});
    }

    std::mutex m_mutex; // Guards m_job and m_output.
    std::condition_variable_any m_drained;
    Job *m_job;
    QByteArray m_output;
    Clock::time_point m_lastProgress; // Worker only.
};

Job::Job(Prompter *prompter, QObject *parent) : QObject(parent), m_prompter(prompter) {}

Job::Job(Priority priority) : m_prompter(nullptr), m_priority(priority) {}

Job::~Job()
{
    detach();
}

void Job::cancel()
{
    if (m_link)
        m_link->stopSource.request_stop();
}

void Job::abandon()
{
    if (!m_link)
        return;
    detach();
    emit ended();
}

bool Job::waitForAll(Milliseconds limit)
{
    return workers().waitForDone(int(limit.count()));
}

void Job::startErased(std::function<Call(const Context &, const Post &)> work)
{
    abandon();
    m_link = std::make_shared<Link>(this);
    emit started();
    workers().start(
        [link = m_link, prompter = m_prompter, priority = m_priority, work = std::move(work)] {
            const Context context{link->stopSource.get_token(), link.get(), prompter, priority};
            const Post post = [&link](Call call) {
                link->post([call = std::move(call)](Job &) { call(); });
            };
            link->post([done = work(context, post)](Job &job) {
                job.detach();
                emit job.ended();
                done();
            });
        });
}

void Job::detach()
{
    if (m_link)
        std::exchange(m_link, nullptr)->cut();
}

} // namespace td
