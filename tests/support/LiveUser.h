#pragma once

#include "core/base/Job.h"
#include "core/live/Session.h"
#include "tests/support/Lab.h"

namespace td::test {

/// Writes the project `job` on the lab's Python, with `train.py`. `yaml` adds to its settings.
void writeLiveProject(const QString &folder, const QByteArray &script, const QByteArray &yaml = {});

/// A session with a Live, and all that it has told.
class LiveUser
{
public:
    /// Fails the test if the launch does.
    static RunRef open(const std::shared_ptr<Machine> &server, const QString &folder,
                       int idleSeconds = 0);
    static live::Following followingOf(const QString &folder);

    LiveUser(const RunRef &live, const std::optional<live::Following> &following);

    [[nodiscard]] live::Session &session() const { return *m_session; }
    /// Starts shell code on a terminal of that name.
    void start(const QString &terminal, const QString &code, bool hasPipes = false);
    /// Waits for the end of shell code, and gives its output, trimmed. A failure fails the test.
    QString run(const QString &code);
    void settle();

    template <typename Kind>
    [[nodiscard]] QList<Kind> told() const
    {
        QList<Kind> found;
        for (const live::Event &event : m_events) {
            if (const Kind *one = std::get_if<Kind>(&event))
                found.append(*one);
        }
        return found;
    }

    QMap<QString, QString> screens;
    QMap<QString, live::TerminalState> states;
    std::optional<Result<>> outcome;

private:
    std::shared_ptr<live::Session> m_session;
    QList<live::Event> m_events;
    Job m_job;
};

} // namespace td::test
