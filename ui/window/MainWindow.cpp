#include "ui/window/MainWindow.h"

#include "core/base/Files.h"
#include "core/base/Units.h"
#include "core/project/SpecSchema.h"
#include "core/services/Diagnostics.h"
#include "core/services/Workspace.h"
#include "ui/desktop/Notifier.h"
#include "ui/images/ImagesPage.h"
#include "ui/live/LivePage.h"
#include "ui/projects/ProjectsPage.h"
#include "ui/runs/LinkOpener.h"
#include "ui/runs/RunsPage.h"
#include "ui/servers/ServersPage.h"
#include "ui/widgets/ActivityStrip.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Dialogs.h"
#include "ui/window/Manual.h"
#include "ui/window/PreferencesDialog.h"

#include <QApplication>
#include <QButtonGroup>
#include <QClipboard>
#include <QCloseEvent>
#include <QDialog>
#include <QDir>
#include <QMenuBar>
#include <QScreen>
#include <QToolButton>

namespace td::ui {

namespace {

constexpr int kWindowStateVersion = 1;
/// Room for the title bar and the borders, whose size is not known before the window is shown.
constexpr QSize kFrame(8, 48);

QStringList pageTitles()
{
    return {MainWindow::tr("Projects"), MainWindow::tr("Runs"), MainWindow::tr("Servers"),
            MainWindow::tr("Images"), MainWindow::tr("Live")};
}

} // namespace

MainWindow::MainWindow(Workspace &workspace)
    : m_workspace(workspace),
      m_navigation(new QButtonGroup(this)),
      m_pages(new QStackedWidget),
      m_projects(new ProjectsPage(workspace)),
      m_runs(new RunsPage(workspace)),
      m_servers(new ServersPage(workspace)),
      m_live(new LivePage(workspace)),
      m_activities(new ActivityStrip),
      m_banner(new Banner(u"windowBanner"_s)),
      m_links(new LinkOpener(workspace, this)),
      m_notifier(new Notifier(workspace, this))
{
    setWindowTitle(tr("Traindock"));
    QVBoxLayout *content = makeColumn({m_banner, m_notifier->banner(), m_pages, m_activities}, 0);
    content->setStretch(2, 1);
    const QWidgetList pages{m_projects, m_runs, m_servers, new ImagesPage(workspace), m_live};
    setCentralWidget(wrap(makeRow({makeSidebar(pages), wrap(content)}, 0)));
    // The pages come last, because Qt styles all that is in a widget anew when it gets a parent.
    for (QWidget *page : pages)
        m_pages->addWidget(page);
    makeMenus();
    recall();

    connect(&workspace, &Workspace::warned, m_banner, &Banner::showWarning);
    connect(&workspace, &Workspace::activityStarted, m_activities, &ActivityStrip::track);
    connect(&workspace, &Workspace::runRequested, this,
            [this](const QString &server, const QString &runId) {
                if (m_live->showLive(server, runId)) {
                    showPage(m_live);
                    return;
                }
                m_runs->showRun(server, runId); // First, so that no other run is shown in passing.
                showPage(m_runs);
            });
    connect(m_projects, &ProjectsPage::addServerRequested, this, &MainWindow::addServer);
    connect(m_projects, &ProjectsPage::launched, &workspace, &Workspace::runRequested);
    connect(m_runs, &RunsPage::projectsRequested, this, [this] { showPage(m_projects); });
    connect(m_live, &LivePage::projectsRequested, this, [this] { showPage(m_projects); });
    connect(m_live, &LivePage::livesChanged, this, &MainWindow::showLiveButton);
    connect(m_pages, &QStackedWidget::currentChanged, this, &MainWindow::showLiveButton);
    showLiveButton();
    connect(m_runs, &RunsPage::linkRequested, m_links, &LinkOpener::askForLink);
    connect(m_links, &LinkOpener::confirmed, this,
            [this](const Link &link, const SavedServer &server) {
                showPage(m_runs);
                m_runs->showLink(link, server);
            });
    connect(m_notifier, &Notifier::windowRequested, this, [this] { present({}); });
    connect(m_notifier, &Notifier::quitRequested, this, &MainWindow::quit);
    workspace.load();
}

void MainWindow::present(const Opening &opening)
{
    setWindowState(windowState() & ~Qt::WindowMinimized);
    show();
    raise();
    activateWindow();
    if (QDir::isAbsolutePath(opening.operand))
        openProject(opening.operand, opening.server, opening.run);
    else if (!opening.operand.isEmpty())
        openLink(opening.operand);
}

void MainWindow::openProject(const QString &folder, const QString &server, bool run)
{
    showPage(m_projects);
    m_projects->open(folder, server, run);
}

void MainWindow::openLink(const QString &link)
{
    m_links->open(link);
}

void MainWindow::addServer()
{
    showPage(m_servers);
    m_servers->addServer();
}

void MainWindow::makeMenus()
{
    const auto add = [this](QMenu *menu, const QString &name, const QString &text,
                            const QKeySequence &keys, const std::function<void()> &act) {
        QAction *action = menu->addAction(text, keys, this, act);
        action->setObjectName(name);
        return action;
    };
    QMenu *file = menuBar()->addMenu(tr("&File"));
    add(file, u"openProject"_s, tr("&Open a project…"), QKeySequence::Open, [this] {
        showPage(m_projects);
        m_projects->chooseFolder();
    });
    add(file, u"openExample"_s, tr("Try the &example"), {}, [this] {
        showPage(m_projects);
        m_projects->openExample();
    });
    add(file, u"askForLink"_s, tr("Open a shared &link…"), Qt::CTRL | Qt::Key_L,
        [this] { m_links->askForLink(); });
    add(file, u"newServer"_s, tr("Add a &server…"), QKeySequence::New, [this] { addServer(); });
    file->addSeparator();
    add(file, u"preferences"_s, tr("&Preferences…"), Qt::CTRL | Qt::Key_Comma,
        [this] { editPreferences(this, m_workspace); });
    add(file, u"quit"_s, tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { quit(); });

    QMenu *view = menuBar()->addMenu(tr("&View"));
    const QStringList names{u"showProjects"_s, u"showRuns"_s, u"showServers"_s, u"showImages"_s,
                            u"showLive"_s};
    for (int index = 0; index < m_pages->count(); ++index)
        add(view, names[index], pageTitles()[index], Qt::CTRL | Qt::Key(Qt::Key_1 + index),
            [this, index] { showPage(m_pages->widget(index)); });

    QMenu *run = menuBar()->addMenu(tr("&Run"));
    add(run, u"runProject"_s, tr("&Run the chosen project"), Qt::CTRL | Qt::Key_R, [this] {
        showPage(m_projects);
        if (!m_projects->currentKey().isEmpty())
            openProject(m_projects->currentKey(), {}, true);
    });
    add(run, u"findRun"_s, tr("&Find a run"), Qt::CTRL | Qt::Key_K, [this] {
        showPage(m_runs);
        m_runs->focusSearch();
    });

    QMenu *help = menuBar()->addMenu(tr("&Help"));
    add(help, u"manual"_s, tr("&Manual"), QKeySequence::HelpContents, [this] { showManual(this); });
    add(help, u"copySchemaSetting"_s, tr("Complete traindock.yaml in &VS Code"), {},
        [this] { copySchemaSetting(); });
    add(help, u"copyDiagnostics"_s, tr("Copy &diagnostics"), {}, [this] { copyDiagnostics(); });
    add(help, u"aboutQt"_s, tr("About &Qt"), {}, &QApplication::aboutQt);
}

void MainWindow::copyDiagnostics()
{
    m_diagnostics.start([gather = diagnosticsOf(m_workspace)](const Context &) { return gather(); },
                        [this](const QString &text) {
                            QGuiApplication::clipboard()->setText(text);
                            m_banner->showSuccess(tr("The diagnostics are copied. They name your "
                                                     "servers and runs, and hold no passwords."));
                        });
}

void MainWindow::copySchemaSetting()
{
    const Result<QString> setting = installSpecSchema();
    if (!setting) {
        m_banner->showError(setting.error());
        return;
    }
    QGuiApplication::clipboard()->setText(*setting);
    m_banner->showSuccess(tr("A setting is copied. Paste it into VS Code's settings.json, and its "
                             "YAML extension will complete and check every traindock.yaml."));
}

QString MainWindow::statePath()
{
    return QFileInfo(SettingsStore::defaultPath()).path() + u"/window.json"_s;
}

void MainWindow::remember()
{
    const Json state{{"version", kWindowStateVersion},
                     {"geometry", saveGeometry().toBase64().toStdString()},
                     {"page", m_pages->currentWidget()->objectName()},
                     {"project", m_projects->currentKey()},
                     {"runsWidth", m_runs->listWidth()},
                     {"runsOrder", kRunOrderNames.name(m_runs->order())}};
    QDir().mkpath(QFileInfo(statePath()).path());
    std::ignore = writeAtomically(statePath(), jsonText(state));
}

void MainWindow::recall()
{
    const Json state = parseJson(readSmallFile(statePath(), kMiB).value_or(QByteArray()));
    if (!restoreGeometry(QByteArray::fromBase64(textOf(member(state, "geometry")).toLatin1())))
        resize(
            QSize(1280, 800).boundedTo(screen()->availableSize() - kFrame).expandedTo({1024, 640}));
    m_projects->prefer(textOf(member(state, "project")));
    if (const qint64 width = numberOf(member(state, "runsWidth")); width > 0)
        m_runs->setListWidth(int(width));
    m_runs->setOrder(
        kRunOrderNames.find(textOf(member(state, "runsOrder"))).value_or(RunOrder::Newest));
    showPage(m_projects);
    for (int index = 0; index < m_pages->count(); ++index) {
        if (m_pages->widget(index)->objectName() == textOf(member(state, "page")))
            showPage(m_pages->widget(index));
    }
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    // The desktop is logging out, and will not wait for an answer.
    if (qApp->isSavingSession() ||
        (m_workspace.settings().preferences.closesToTray && m_notifier->hasTray())) {
        remember();
        return;
    }
    event->setAccepted(!m_activities->isBusy());
    quit();
}

void MainWindow::quit()
{
    const auto leave = [this] {
        remember();
        emit finished();
    };
    if (!m_activities->isBusy()) {
        leave();
        return;
    }
    present({});
    const QDialog *dialog = ask(this, {u"quitDialog"_s, tr("Quit during a transfer?"),
                                       tr("What is under way stops, and takes up from there when "
                                          "you start it again. Runs on servers go on."),
                                       tr("Quit"), ButtonKind::Danger});
    connect(dialog, &QDialog::accepted, this, leave);
}

QWidget *MainWindow::makeSidebar(const QWidgetList &pages)
{
    auto *logo = new QLabel;
    logo->setPixmap(windowIcon().pixmap({34, 34}, devicePixelRatio()));
    logo->setAlignment(Qt::AlignCenter);
    logo->setFixedHeight(56);
    QVBoxLayout *layout = makeColumn({logo}, space::kTiny);
    layout->setContentsMargins(6, space::kTiny, 6, space::kSmall);

    for (int index = 0; const Icon symbol :
                        {Icon::Folder, Icon::Runs, Icon::Servers, Icon::Images, Icon::Terminal}) {
        auto *button = new QToolButton;
        button->setObjectName(pages[index]->objectName() + u"Button"_s);
        button->setText(pageTitles()[index]);
        button->setIcon(icon(symbol, QColor(0xd5d9e8)));
        button->setIconSize({22, 22});
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        button->setCheckable(true);
        m_navigation->addButton(button, index++);
        layout->addWidget(button);
    }
    layout->addStretch();
    connect(m_navigation, &QButtonGroup::idClicked, m_pages, &QStackedWidget::setCurrentIndex);

    auto *sidebar = new QFrame;
    sidebar->setObjectName(u"navigation"_s);
    sidebar->setFixedWidth(80);
    sidebar->setLayout(layout);
    return sidebar;
}

void MainWindow::showLiveButton()
{
    m_navigation->button(m_pages->indexOf(m_live))
        ->setVisible(!m_live->isEmpty() || m_pages->currentWidget() == m_live);
}

void MainWindow::showPage(QWidget *page)
{
    m_navigation->button(m_pages->indexOf(page))->setChecked(true);
    m_pages->setCurrentWidget(page);
}

} // namespace td::ui
