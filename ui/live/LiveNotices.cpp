#include "ui/live/LiveNotices.h"

#include "core/live/Actions.h"
#include "core/live/Tools.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

LiveNotices::LiveNotices(LiveLink &link, Workspace &workspace)
    : m_link(link),
      m_workspace(workspace),
      m_idle(new Banner(u"idleBanner"_s)),
      m_files(new Banner(u"syncBanner"_s)),
      m_conflict(new Banner(u"conflictBanner"_s)),
      m_outcome(new Banner(u"liveBanner"_s))
{
    setParts({m_idle, m_files, m_conflict, m_outcome});
    connect(&link, &LiveLink::told, this, [this](const live::Event &event) {
        std::visit([this](const auto &one) { this->show(one); }, event);
    });
    connect(&link, &LiveLink::changed, this, &LiveNotices::showFollowing);
    connect(&link, &LiveLink::failed, this, [this](const Error &error) {
        m_outcome->showError(error, [this] { m_link.reconnect(m_workspace.prompter()); });
    });
    showFollowing();
    if (const Run &run = link.subject().run;
        run.mayGoOn() && run.record.live.value_or(LiveRecord()).hasOtherCode)
        m_outcome->showWarning(live::debugsOtherCode(run));
}

void LiveNotices::showFollowing()
{
    const Run &run = m_link.subject().run;
    const bool follows = m_link.followsFiles();
    if (run.ending()) {
        m_idle->clear();
        m_files->clear();
    } else if (std::exchange(m_follows, follows) == follows) {
        return;
    } else if (follows) {
        m_files->clear();
    } else if (!run.record.code) {
        m_files->showWarning(live::codeIsInImage());
    } else {
        m_files->showWarning(
            {ErrorCode::Failed, tr("This window does not keep this Live in step with a folder."),
             tr("It was started elsewhere, or its project is not on this computer. If it is, "
                "open the project and press Live.")});
    }
}

void LiveNotices::show(const live::IdleState &state)
{
    if (!state.left) {
        m_idle->clear();
        return;
    }
    const QString time = QTime::currentTime().addSecs(int(state.left->count())).toString(u"HH:mm");
    m_idle->showWarning(
        {ErrorCode::Failed, tr("Live is idle. At %1 it ends and gives its GPUs back.").arg(time),
         tr("Its terminals and kernels end with it. The idle time is in the preferences.")});
    m_idle->offer(tr("Keep it"), [this] { m_link.session()->keep(); });
}

void LiveNotices::show(const live::SyncState &state)
{
    const live::SyncState before = std::exchange(m_sync, state);
    if (before.held == state.held && before.problemText() == state.problemText())
        return;
    if (state.problem) {
        m_files->showError({state.problem->code,
                            tr("Your edits do not reach Live. %1").arg(state.problem->message),
                            state.problem->remedy, state.problem->detail});
    } else if (!state.held.isEmpty()) {
        m_files->showNotice(live::describeHeld(state.held), tr("Send now"),
                            [this] { m_link.releaseHeld(); });
    } else {
        m_files->clear();
    }
}

void LiveNotices::show(const live::Conflict &conflict)
{
    if (m_conflict->isHidden())
        m_conflicts.clear();
    m_conflicts.append(u"%1 → %2"_s.arg(conflict.path, conflict.copy));
    Error warning = conflict.toWarning();
    if (m_conflicts.size() > 1) {
        warning.remedy += u' ' + tr("The details list all %1 such files.").arg(m_conflicts.size());
        warning.detail = m_conflicts.join(u'\n');
    }
    m_conflict->showWarning(warning);
}

void LiveNotices::show(const live::Warning &warning)
{
    m_outcome->showWarning(warning.error);
}

void LiveNotices::show(const live::ToolMissing &missing)
{
    const live::Tool tool = missing.tool;
    const QString key = live::kToolNames.name(tool) + m_link.subject().run.record.id;
    if (m_workspace.activities().isRunning(key))
        return;
    m_workspace.activities().start(
        {tr("Look for %1").arg(live::toolTitle(tool)), key},
        [tool, subject = m_link.subject()](const Context &context) {
            return live::addKnownTool(tool, subject, context);
        },
        this,
        [this, tool](const Result<bool> &isAdded) {
            if (isAdded.value_or(false))
                emit toolAdded(tool);
            else
                offerTool(tool);
        });
}

void LiveNotices::offerTool(live::Tool tool)
{
    const QString text =
        m_link.subject().run.record.runtime == RuntimeKind::Host
            ? tr("The environment has no %1. It can be installed into this Live alone, which "
                 "leaves the environment as it is.")
            : tr("The image has no %1. It can be added in a layer of its own, which leaves "
                 "the image and your runs as they are.");
    m_outcome->showNotice(text.arg(live::toolTitle(tool)), tr("Add %1").arg(live::toolTitle(tool)),
                          [this, tool] { addTool(tool); });
}

void LiveNotices::addTool(live::Tool tool)
{
    m_outcome->clear();
    m_workspace.activities().start(
        {tr("Add %1").arg(live::toolTitle(tool)),
         live::kToolNames.name(tool) + m_link.subject().run.record.id},
        [tool, subject = m_link.subject(), desktop = m_workspace.machine(kLocalServerName)](
            const Context &context) { return live::addTool(tool, subject, *desktop, context); },
        this,
        [this, tool](const Result<> &added) {
            if (added)
                emit toolAdded(tool);
            else
                m_outcome->showError(added.error(), [this, tool] { addTool(tool); });
        });
}

} // namespace td::ui
