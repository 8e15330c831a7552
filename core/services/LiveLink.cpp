#include "core/services/LiveLink.h"

#include "core/machine/Machine.h"

namespace td {

LiveLink::LiveLink(QString server, RunRef live)
    : m_server(std::move(server)),
      m_subject(std::move(live)),
      m_following(live::recallFollowing(m_subject.run))
{
    reconnect(nullptr);
}

void LiveLink::setRun(const Run &run)
{
    m_subject.run = run;
    if (run.ending()) {
        m_job.abandon();
        m_isConnected = false;
    }
    emit changed();
}

void LiveLink::reconnect(Prompter *prompter)
{
    m_session = std::make_shared<live::Session>(m_subject, m_following);
    emit sessionReplaced();
    if (m_subject.run.ending())
        return;
    m_job.setPrompter(prompter);
    m_job.follow<live::Event>(
        [session = m_session, machine = m_subject.machine](const Context &context,
                                                           const auto &publish) -> Result<> {
            // Only this first login may prompt. The user would not expect a prompt at a reconnect.
            if (context.prompter)
                TD_CHECK(machine->prepare(context));
            return session->serve(publish, context.withoutPrompts());
        },
        [this](const live::Event &event) {
            if (std::holds_alternative<live::Connected>(event) ||
                std::holds_alternative<live::Interrupted>(event))
                m_isConnected = std::holds_alternative<live::Connected>(event);
            emit told(event);
        },
        [this](const Result<> &result) {
            m_isConnected = false;
            emit changed();
            if (!result)
                emit failed(result.error());
        });
}

void LiveLink::follow(const live::Following &following)
{
    const QDateTime holdsUntil = m_following ? m_following->holdsUntil : following.holdsUntil;
    m_following = following;
    m_following->holdsUntil = holdsUntil;
    live::rememberFollowing(m_subject.run, *m_following);
    m_session->follow(*m_following);
    emit changed();
}

Result<> LiveLink::updateCommand(const std::optional<QString> &typed)
{
    if (!m_following)
        return {};
    Spec &spec = m_following->project.spec;
    if (typed)
        m_following->typedCommand = typed;
    if (m_subject.run.record.live.value_or(LiveRecord()).debugged.isEmpty()) {
        TD_TRY(now, loadProject(m_following->project.folder));
        spec.params = now.spec.params;
        if (std::exchange(spec.command, now.spec.command) != now.spec.command)
            m_following->typedCommand = typed;
    }
    live::rememberFollowing(m_subject.run, *m_following);
    emit changed();
    return {};
}

void LiveLink::releaseHeld()
{
    if (!m_following)
        return;
    m_following->holdsUntil = {};
    live::rememberFollowing(m_subject.run, *m_following);
    m_session->releaseHeld();
}

} // namespace td
