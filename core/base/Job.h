#pragma once

#include "core/base/Context.h"

#include <QObject>

#include <functional>
#include <memory>

namespace td {

/// Runs blocking code on a worker thread and brings its reports and its result to the thread that
/// owns the Job. Nothing here ever waits for the worker: destroying or restarting a Job asks the
/// work to stop and drops whatever it still says. The work must therefore own what it uses.
class Job : public QObject
{
    Q_OBJECT

public:
    /// `prompter` is null for work that must not ask; otherwise it outlives waitForAll().
    explicit Job(Prompter *prompter = nullptr, QObject *parent = nullptr);
    explicit Job(Priority priority);
    ~Job() override;

    /// Calls `work(context)` on a worker, then `done(result)` here, exactly once.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        startErased(
            [work = std::move(work), done = std::move(done)](const Context &context, const Post &) {
                return Call([done, result = work(context)] { done(result); });
            });
    }

    /// For work that goes on and yields values: each `publish(value)` in `work(context, publish)`
    /// becomes `update(value)` here.
    template <typename Value, typename Work, typename Update, typename Done>
    void follow(Work work, Update update, Done done)
    {
        startErased([work = std::move(work), update = std::move(update),
                     done = std::move(done)](const Context &context, const Post &post) {
            const std::function<void(const Value &)> publish = [&](const Value &value) {
                post([update, value] { update(value); });
            };
            return Call([done, result = work(context, publish)] { done(result); });
        });
    }

    /// Applies from the next start.
    void setPrompter(Prompter *prompter) { m_prompter = prompter; }
    /// Asks the work to stop. `done` still follows, once it has cleaned up.
    void cancel();
    /// Asks the work to stop. `done` is never called.
    void abandon();
    [[nodiscard]] bool isRunning() const { return m_link != nullptr; }

    /// For the end of main(), after every Job is gone: lets the workers finish cleaning up.
    /// False if some have not within the limit.
    static bool waitForAll(Milliseconds limit);

signals:
    void started();
    void stepStarted(td::Step step);
    void statusChanged(const QString &text);
    void achieved(const QString &outcome);
    void stepDone(const td::StepSummary &summary);
    /// A command that changes something, as a line to show.
    void commandRun(const QString &line);
    void outputAdded(const QByteArray &bytes);
    void bytesChanged(td::ByteProgress progress);
    void warned(const td::Error &warning);
    void rested();
    /// Comes before `done`, and also when the work is abandoned.
    void ended();

private:
    class Link;
    using Call = std::function<void()>;
    using Post = std::function<void(Call)>;

    void startErased(std::function<Call(const Context &, const Post &)> work);
    void detach();

    Prompter *m_prompter;
    Priority m_priority = Priority::User;
    std::shared_ptr<Link> m_link;
};

} // namespace td
