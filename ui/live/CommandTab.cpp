#include "ui/live/CommandTab.h"

#include "core/base/ShellWords.h"
#include "core/live/Actions.h"
#include "core/plan/LivePlan.h"
#include "core/run/Purpose.h"
#include "ui/live/LiveTerminal.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Pill.h"

#include <QClipboard>
#include <QGuiApplication>

namespace td::ui {

CommandTab::CommandTab(LiveLink &link, const QList<QKeySequence> &reserved)
    : m_link(link),
      m_command(makeLineEdit(u"liveCommand"_s, tr("The image's own command"))),
      m_stop(makeIconButton(u"stopTry"_s, tr("End the command"), Icon::Stop)),
      m_state(new Pill),
      m_banner(new Banner(u"commandBanner"_s)),
      m_terminal(new LiveTerminal(link, u"command"_s, reserved))
{
    QPushButton *run = makeButton(u"tryCommand"_s, tr("Try"), Icon::Play, ButtonKind::Primary);
    QPushButton *debug = makeButton(u"debugCommand"_s, tr("Debug"), Icon::Connect);
    run->setToolTip(tr("Runs the command here, with all that you have saved (F5)."));
    debug->setToolTip(tr("Runs it under debugpy, which waits for your editor's debugger."));
    m_command->setAccessibleName(tr("Command"));
    m_command->setFont(monospaceFont());
    m_terminal->setHint(tr("Save in your editor, and press F5 here. "));
    m_state->setObjectName(u"tryState"_s);
    QHBoxLayout *bar = makeRow({m_command, m_state, m_stop, debug, run});
    bar->setStretch(0, 1);
    QVBoxLayout *layout = makeColumn({wrap(bar), m_banner, m_terminal});
    layout->setStretch(2, 1);
    setLayout(layout);
    setFocusProxy(m_terminal);

    connect(run, &QPushButton::clicked, this, [this] { start(Mode::Plain); });
    connect(m_command, &QLineEdit::returnPressed, this, [this] { start(Mode::Plain); });
    connect(debug, &QPushButton::clicked, this, [this] { start(Mode::Debugged); });
    connect(m_stop, &QPushButton::clicked, this,
            [this] { m_link.session()->kill(m_terminal->state().terminal); });
    connect(m_terminal, &LiveTerminal::stateChanged, this, &CommandTab::showState);
    connect(m_terminal, &LiveTerminal::placeChosen, this, &CommandTab::placeChosen);
    connect(&link, &LiveLink::changed, this, &CommandTab::showCommand);
    connect(&link, &LiveLink::told, this, &CommandTab::take);
    showCommand();
    showState();
}

Project CommandTab::knownProject() const
{
    const std::optional<live::Following> &following = m_link.following();
    if (!following)
        return projectOf(m_link.subject().run).value_or(Project());
    Project own = following->project;
    own.spec.command = following->typedCommand.value_or(own.spec.command);
    return own;
}

Result<Project> CommandTab::currentProject()
{
    // The field would join the lines of a longer command, so it counts only if it was edited.
    const auto typed =
        m_command->isModified() ? std::optional(m_command->text().trimmed()) : std::nullopt;
    TD_CHECK(m_link.updateCommand(typed));
    Project own = knownProject();
    own.spec.command = typed.value_or(own.spec.command);
    m_command->setModified(typed && !m_link.following());
    return own;
}

void CommandTab::showCommand()
{
    const QString given = knownProject().spec.command;
    if (std::exchange(m_givenCommand, given) != given) {
        m_command->setText(given);
        m_command->setCursorPosition(0);
    }
}

void CommandTab::start(Mode mode)
{
    const Result<Project> project = currentProject();
    const Result<QString> command =
        project ? liveCommand(m_link.subject().run.record, project->spec) : project.error();
    m_banner->clear();
    if (!command) {
        m_banner->showError(command.error());
        return;
    }
    // It is printed there, so that it is among what the terminal keeps.
    const QString heading =
        joinShellWords({u"printf"_s, uR"(\033[0m\033[?25h\n\033[1m$ %s\033[0m\n)"_s, *command});
    m_terminal->start(
        {.code = heading + u'\n' + *command, .restarts = true, .debugs = mode == Mode::Debugged});
}

void CommandTab::take(const live::Event &event)
{
    if (const auto *connected = std::get_if<live::Connected>(&event))
        m_folder = connected->folder;
    else if (const auto *debug = std::get_if<live::DebugPort>(&event);
             debug && m_terminal->state().isRunning)
        offerConfiguration(debug->port);
}

void CommandTab::showState()
{
    const live::TerminalState &state = m_terminal->state();
    m_stop->setVisible(state.isRunning);
    m_state->setVisible(state.isRunning || state.exitCode);
    if (state.isRunning)
        m_state->setBadge({tr("Running"), Tone::Accent});
    else if (state.exitCode == 0)
        m_state->setBadge({tr("Finished"), Tone::Good});
    else
        m_state->setBadge({tr("Exit code %1").arg(state.exitCode.value_or(0)), Tone::Bad});
    if (state.isRunning && state.debugs)
        m_link.session()->listenForDebugger();
    else if (state.debugs)
        m_banner->clear();
}

void CommandTab::offerConfiguration(quint16 port)
{
    const Project own = knownProject();
    const QString configuration =
        live::attachConfiguration(own.spec.name, port, own.resolve(own.spec.code), m_folder);
    m_banner->showNotice(tr("Attach your debugger to 127.0.0.1:%1. For VS Code, add the "
                            "configuration to .vscode/launch.json and start it.")
                             .arg(port),
                         tr("Copy the configuration"), [this, configuration, port] {
                             QGuiApplication::clipboard()->setText(configuration);
                             m_banner->showSuccess(
                                 tr("Copied. It attaches to 127.0.0.1:%1.").arg(port));
                         });
}

} // namespace td::ui
