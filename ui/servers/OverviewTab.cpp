#include "ui/servers/OverviewTab.h"

#include "core/runtime/docker/Passthrough.h"
#include "core/services/FinishWatch.h"
#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"
#include "core/ssh/KeySetup.h"
#include "ui/gpus/GpuPanel.h"
#include "ui/servers/Checklist.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"
#include "ui/workspace/ServerState.h"
#include <QTimer>

namespace td::ui {

OverviewTab::OverviewTab(Workspace &workspace, QString server)
    : m_workspace(workspace),
      m_server(std::move(server)),
      m_machine(workspace.machine(m_server)),
      m_action(workspace.prompter()),
      m_banner(new Banner(u"serverBanner"_s)),
      m_placeholder(new EmptyState(Icon::Servers, {}, {}))
{
    QLabel *finish = makeParagraph({});
    finish->setObjectName(u"whenDone"_s);
    const auto showFinish = [this, finish] {
        finish->setText(m_workspace.finishes().status(m_server));
        finish->setHidden(finish->text().isEmpty());
    };
    QVBoxLayout *layout = makeColumn({m_banner, finish, m_placeholder});
    layout->setStretch(2, 1);
    connect(&workspace.finishes(), &FinishWatch::changed, this, showFinish);
    setLayout(layout);
    showFinish();
    retryWhenBack(workspace, m_server, m_placeholder, [this] {
        if (!m_check.isRunning())
            check(nullptr);
    });
    connect(&m_check, &Job::warned, m_banner, &Banner::showWarning);
}

void OverviewTab::showEvent(QShowEvent * /*event*/)
{
    if (!m_check.isRunning())
        check(nullptr);
}

void OverviewTab::check(Prompter *prompter)
{
    m_banner->clear();
    showPlaceholder(tr("Connecting…"), {});
    m_check.setPrompter(prompter);
    m_check.start(
        [machine = m_machine](const Context &context) {
            const auto depth = context.prompter ? doctor::Depth::Try : doctor::Depth::Look;
            return doctor::checkServer(*machine, depth, context);
        },
        [this, asked = prompter != nullptr](const Result<doctor::ServerReport> &report) {
            RunMonitor *monitor = m_workspace.monitor(m_server);
            if (monitor && monitor->state() != RunMonitor::State::Online)
                monitor->refresh();
            if (report) {
                showReport(*report);
                return;
            }
            showPlaceholder(tr("Not connected"), tr("Press “Test connection” to log in."));
            if (asked || report.error().code != ErrorCode::LoginNeeded)
                m_banner->showError(report.error(), [this] { check(m_workspace.prompter()); });
        });
}

QLayout *OverviewTab::makeLoginActions()
{
    QHBoxLayout *row = makeRow({});
    const SavedServer *saved = m_workspace.settings().findServer(m_server);
    if (saved && saved->address.login != LoginMethod::Key) {
        QPushButton *button = makeButton(u"installKey"_s, tr("Make and install a key"));
        button->setToolTip(tr("Makes ~/.ssh/traindock_ed25519, with no passphrase, and adds it to "
                              "your authorized_keys on the server."));
        connect(button, &QPushButton::clicked, this, &OverviewTab::setUpKey);
        row->addWidget(button);
    }
    if (!m_machine->secrets().isEmpty()) {
        QPushButton *button = makeButton(u"forgetPasswords"_s, tr("Forget passwords"));
        connect(button, &QPushButton::clicked, this, &OverviewTab::forgetPasswords);
        row->addWidget(button);
    }
    row->addStretch();
    return row;
}

void OverviewTab::setUpKey()
{
    SavedServer server = *m_workspace.settings().findServer(m_server);
    m_workspace.activities().start(
        {tr("Install a key on %1").arg(m_server)},
        [server, machine = m_machine,
         config = m_workspace.sshConfigFile()](const Context &context) -> Result<SshAddress> {
            TD_TRY(keyFile, installKey(machine->host(), context));
            SavedServer keyed = server;
            keyed.address.login = LoginMethod::Key;
            keyed.address.keyFile = keyFile;
            TD_CHECK(Machine::remote(keyed, config)
                         ->account(context)); // Only a key that works is saved.
            return keyed.address;
        },
        this,
        [this](const Result<SshAddress> &address) {
            const auto saved = !address
                                   ? address.error()
                                   : m_workspace.changeServer(m_server, [&](SavedServer &edited) {
                                         edited.address = *address;
                                     });
            if (!saved)
                m_banner->showError(saved.error());
        });
}

void OverviewTab::forgetPasswords()
{
    m_action.start(
        [machine = m_machine](const Context &context) {
            machine->secrets().forgetAll(context);
            return Result<>();
        },
        [this](const Result<> &) {
            m_banner->showSuccess(tr("Forgotten, by the keychain too. The next login will ask."));
        });
}

void OverviewTab::offerRemedy(const doctor::ServerReport &report)
{
    if (!m_workspace.settings().findServer(m_server))
        return;
    // The change replaces this page, so it waits until the click is over.
    const auto change = [workspace = &m_workspace,
                         server = m_server](const std::function<void(SavedServer &)> &edit) {
        return [=] {
            QTimer::singleShot(0, workspace, [=] {
                if (const Result<> saved = workspace->changeServer(server, edit); !saved)
                    emit workspace->warned(saved.error());
            });
        };
    };
    const Error lack = report.scripts
                           ? (report.scripts->runtime ? Error() : report.scripts->runtime.error())
                           : (report.docker ? Error() : report.docker.error());
    const QString better = report.betterRunRoot();
    const RunMonitor *monitor = m_workspace.monitor(m_server);
    if (lack.reason == Reason::ProgramMissing) {
        m_banner->showNotice(tr("It cannot run images, but it can run code with its own Python."),
                             tr("Use its own environment"), change([](SavedServer &saved) {
                                 saved.runtime.kind = RuntimeKind::Host;
                             }));
    } else if (!better.isEmpty() && monitor && monitor->runs().isEmpty()) {
        // Runs that are in the present folder would no longer be listed.
        m_banner->showNotice(tr("Its data disk has more room for runs than your home."),
                             tr("Use %1").arg(better),
                             change([better](SavedServer &saved) { saved.runRoot = better; }));
    }
}

void OverviewTab::showReport(const doctor::ServerReport &report)
{
    offerRemedy(report);
    auto *checks = new Checklist(doctor::checklist(report));
    connect(checks, &Checklist::shellRequested, this, &OverviewTab::shellRequested);
    QVBoxLayout *column =
        makeColumn({makeCard(tr("Checks"), makeColumn({checks})), nullptr}, space::kMedium);
    column->insertLayout(1, makeLoginActions());
    m_report = makeScrollable(column);
    column->insertWidget(0, new GpuPanel(m_workspace, m_server, m_report));
    m_placeholder->hide();
    static_cast<QBoxLayout *>(layout())->addWidget(m_report, 1);
}

void OverviewTab::showPlaceholder(const QString &title, const QString &text)
{
    delete std::exchange(m_report, nullptr);
    m_placeholder->setText(title, text);
    m_placeholder->show();
}

} // namespace td::ui
