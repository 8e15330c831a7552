#include "ui/servers/OverviewTab.h"

#include "core/base/Units.h"
#include "core/ssh/KeySetup.h"
#include "ui/RunMonitor.h"
#include "ui/Workspace.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"

#include <QProgressBar>

namespace td::ui {
namespace {

template <typename T>
void addCheck(QGridLayout *grid, const QString &name, const QString &title, const Result<T> &result,
              const QString &finding)
{
    auto *mark = new QLabel;
    setIcon(mark, result ? Icon::Done : Icon::Failed, result ? Tone::Good : Tone::Bad);
    QLabel *text =
        makeParagraph(result ? finding : result.error().message + u'\n' + result.error().remedy,
                      result ? TextRole::Muted : TextRole::Body);
    text->setObjectName(name);
    const int row = grid->count() / 3;
    grid->addWidget(mark, row, 0, Qt::AlignTop);
    grid->addWidget(makeLabel(title, TextRole::Strong), row, 1, Qt::AlignTop);
    grid->addWidget(text, row, 2);
}

QWidget *makeGpuCard(const Gpu &gpu)
{
    QLabel *name = new ElidedLabel(TextRole::Muted);
    name->setText(gpu.name);
    auto *bar = new QProgressBar;
    bar->setTextVisible(false);
    const bool knowsMemory = gpu.memoryUsed && gpu.memoryTotal > 0;
    bar->setValue(knowsMemory ? int(100 * *gpu.memoryUsed / *gpu.memoryTotal) : 0);
    const QString memory =
        knowsMemory ? Tr::tr("%1 of %2 GiB")
                          .arg(QLocale().toString(double(*gpu.memoryUsed) / kGiB, 'f', 1))
                          .arg(qRound(double(*gpu.memoryTotal) / kGiB))
                    : Tr::tr("Memory unknown");
    const QString load = gpu.load ? Tr::tr("%1% load").arg(*gpu.load) : Tr::tr("Load unknown");
    return makeCard(
        Tr::tr("GPU %1").arg(gpu.index),
        makeColumn({name, bar, wrap(makeRow({makeLabel(memory), nullptr, makeLabel(load)}))}));
}

QString describe(const Docker &docker)
{
    const std::array sentences{Tr::tr("Version %1"), Tr::tr("Version %1, rootless"),
                               Tr::tr("Version %1, through sudo"),
                               Tr::tr("Version %1, through sudo with your password")};
    return sentences.at(size_t(docker.access())).arg(docker.engine().version);
}

} // namespace

OverviewTab::OverviewTab(Workspace &workspace, QString server)
    : m_workspace(workspace),
      m_server(std::move(server)),
      m_machine(workspace.machine(m_server)),
      m_action(workspace.prompter()),
      m_banner(new Banner(u"serverBanner"_s)),
      m_placeholder(new EmptyState(Icon::Servers, {}, {}))
{
    QVBoxLayout *layout = makeColumn({m_banner, m_placeholder});
    layout->setStretch(1, 1);
    setLayout(layout);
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
        [machine = m_machine](const Context &context) { return checkServer(*machine, context); },
        [this, asked = prompter != nullptr](const Result<ServerReport> &report) {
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
    m_action.start(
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
        [this](const Result<SshAddress> &address) {
            const auto saved = !address
                                   ? address.error()
                                   : m_workspace.changeServer(m_server, [&](SavedServer &edited) {
                                         edited.address = *address;
                                     });
            if (!saved)
                m_banner->showError(saved.error());
        });
    emit m_workspace.activityStarted(&m_action, tr("Install a key on %1").arg(m_server));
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

void OverviewTab::showReport(const ServerReport &report)
{
    auto *checks = new QGridLayout;
    checks->setSpacing(space::kMedium);
    checks->setContentsMargins(0, space::kTiny, 0, 0);
    checks->setColumnMinimumWidth(1, 130);
    checks->setColumnStretch(2, 1);
    const QList<Gpu> gpus = report.gpus.value_or(QList<Gpu>());
    addCheck(checks, u"loginCheck"_s, tr("Login"), Result<>(),
             tr("As %1").arg(report.account.user));
    addCheck(checks, u"dockerCheck"_s, tr("Docker"), report.docker,
             report.docker ? describe(*report.docker) : QString());
    addCheck(checks, u"runRootCheck"_s, tr("Folder for runs"), report.runRoot,
             report.account.runRoot);
    if (m_server != kLocalServerName)
        addCheck(checks, u"forwardingCheck"_s, tr("Port forwarding"), report.forwarding,
                 tr("Allowed"));
    addCheck(checks, u"gpuCheck"_s, tr("GPUs"), report.gpus,
             gpus.isEmpty() ? tr("None; runs use the CPU") : tr("%1 found").arg(gpus.size()));

    constexpr int kColumns = 4;
    auto *cards = new QGridLayout;
    cards->setSpacing(space::kMedium);
    for (int column = 0; column < kColumns; ++column)
        cards->setColumnStretch(column, 1);
    for (int index = 0; index < gpus.size(); ++index)
        cards->addWidget(makeGpuCard(gpus[index]), index / kColumns, index % kColumns);

    QVBoxLayout *column = makeColumn({makeCard(tr("Checks"), checks), nullptr}, space::kMedium);
    column->insertLayout(1, cards);
    column->insertLayout(2, makeLoginActions());
    m_report = makeScrollable(column);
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
