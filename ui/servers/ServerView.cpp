#include "ui/servers/ServerView.h"

#include "core/base/Units.h"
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

} // namespace

ServerView::ServerView(Workspace &workspace)
    : m_workspace(workspace),
      m_title(new ElidedLabel(TextRole::Title)),
      m_address(new ElidedLabel(TextRole::Muted)),
      m_edit(makeButton(u"editServer"_s, tr("Edit"), Icon::Edit)),
      m_remove(makeButton(u"removeServer"_s, tr("Remove…"), Icon::Delete)),
      m_banner(new Banner(u"serverBanner"_s)),
      m_placeholder(new EmptyState(Icon::Servers, {}, {}))
{
    QPushButton *test =
        makeButton(u"testServer"_s, tr("Test connection"), Icon::Connect, ButtonKind::Primary);
    QVBoxLayout *layout = makePageLayout(this, m_title, m_address, {m_remove, m_edit, test});
    layout->addWidget(m_banner);
    layout->addWidget(m_placeholder, 1);

    connect(test, &QPushButton::clicked, this, [this] { check(m_workspace.prompter()); });
    connect(m_edit, &QPushButton::clicked, this, &ServerView::editRequested);
    connect(m_remove, &QPushButton::clicked, this, &ServerView::removeRequested);
    connect(&m_job, &Job::warned, m_banner, &Banner::showWarning);
}

void ServerView::setServer(const QString &server)
{
    m_server = server;
    const SavedServer *saved = m_workspace.settings().findServer(server);
    m_title->setText(Workspace::serverTitle(server));
    m_address->setText(saved ? saved->address.toText()
                             : tr("Builds your images, and can run them too"));
    m_edit->setVisible(saved != nullptr);
    m_remove->setVisible(saved != nullptr);
    m_job.abandon();
    if (isVisible())
        check(nullptr);
}

void ServerView::showEvent(QShowEvent * /*event*/)
{
    if (!m_job.isRunning())
        check(nullptr);
}

void ServerView::check(Prompter *prompter)
{
    const auto machine = m_workspace.machine(m_server);
    if (!machine)
        return;
    m_banner->clear();
    showPlaceholder(tr("Connecting…"), {});
    m_job.setPrompter(prompter);
    m_job.start([machine](const Context &context) { return checkServer(*machine, context); },
                [this, asked = prompter != nullptr](const Result<ServerReport> &report) {
                    if (report) {
                        showReport(*report);
                        RunMonitor *monitor = m_workspace.monitor(m_server);
                        if (monitor && monitor->state() != RunMonitor::State::Online)
                            monitor->refresh();
                        return;
                    }
                    showPlaceholder(tr("Not connected"), tr("Press “Test connection” to log in."));
                    if (asked || report.error().code != ErrorCode::LoginNeeded)
                        m_banner->showError(report.error(),
                                            [this] { check(m_workspace.prompter()); });
                });
}

void ServerView::showReport(const ServerReport &report)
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
             tr("Version %1").arg(report.docker.value_or(Engine()).version));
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
    m_report = makeScrollable(column);
    m_placeholder->hide();
    static_cast<QBoxLayout *>(layout())->addWidget(m_report, 1);
}

void ServerView::showPlaceholder(const QString &title, const QString &text)
{
    delete std::exchange(m_report, nullptr);
    m_placeholder->setText(title, text);
    m_placeholder->show();
}

} // namespace td::ui
