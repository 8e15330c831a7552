#pragma once

#include "core/base/Context.h"

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>

namespace td {

/// Holds what one thread reports until another passes it on.
class ReportQueue final : public Reporter
{
public:
    void step(Step step) override;
    void stepDone(const StepSummary &summary) override;
    void status(const QString &text) override;
    void outcome(const QString &text) override;
    void command(const QString &machine, const Command &command) override;
    void output(const QByteArray &bytes) override;
    void bytes(ByteProgress progress) override;
    void warning(const Error &warning) override;
    void interrupted(const Error &cause) override;

    /// Nothing more will be reported.
    void close();
    /// Passes on all reports as they come, until the queue is closed.
    void passOn(Reporter &target);

private:
    using Report = std::function<void(Reporter &)>;

    void add(Report report, bool isProgress = false);

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::vector<Report> m_reports;
    bool m_endsWithProgress = false;
    bool m_isClosed = false;
};

/// Work that goes on beside the caller's own, on a thread. It may not ask the user, and its reports
/// are passed on when the caller waits for it. If the caller does not, the work is stopped.
template <typename T = void>
class Concurrent
{
public:
    Concurrent(const Context &context, std::function<Result<T>(const Context &)> work)
        : m_target(*context.report),
          m_stopLink(context.stop, [this] { m_stop.request_stop(); }),
          m_result(std::async(
              std::launch::async, [this, work = std::move(work), priority = context.priority] {
                  Result<T> result = work({m_stop.get_token(), &m_reports, nullptr, priority});
                  m_reports.close();
                  return result;
              }))
    {}

    ~Concurrent() { m_stop.request_stop(); }
    Q_DISABLE_COPY_MOVE(Concurrent)

    /// It may be called once.
    Result<T> wait()
    {
        m_reports.passOn(m_target);
        return m_result.get();
    }

private:
    Reporter &m_target;
    ReportQueue m_reports;
    std::stop_source m_stop;
    std::stop_callback<std::function<void()>> m_stopLink;
    std::future<Result<T>> m_result; ///< It is the last member, as its destructor joins the thread.
};

} // namespace td
