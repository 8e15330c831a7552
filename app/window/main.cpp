#include "core/base/Interrupts.h"
#include "core/base/Log.h"
#include "core/services/Workspace.h"
#include "core/settings/Language.h"
#include "ui/desktop/Bundle.h"
#include "ui/desktop/ThemeFollower.h"
#include "ui/desktop/WindowsOpener.h"
#include "ui/widgets/DialogPrompter.h"
#include "ui/widgets/WebEngine.h"
#include "ui/window/MainWindow.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QDir>
#include <QTextStream>
#include <cstdlib>

using namespace td;

namespace {

/// The options that open no window work without a display too.
std::unique_ptr<QCoreApplication> makeApplication(int &argc, char **argv)
{
    const QByteArrayList windowless{"-h",        "--help",        "-v",
                                    "--version", "--add-to-menu", "--remove-from-menu"};
    if (argc == 2 && windowless.contains(argv[1]))
        return std::make_unique<QCoreApplication>(argc, argv);
    return std::make_unique<QApplication>(argc, argv);
}

} // namespace

int main(int argc, char **argv)
{
    ui::prepareWebEngine();
    const std::unique_ptr<QCoreApplication> application = makeApplication(argc, argv);
    QApplication::setApplicationName(u"traindock"_s);
    QApplication::setDesktopFileName(u"traindock"_s);
    QApplication::setApplicationVersion(QString::fromLatin1(TRAINDOCK_VERSION));
    QApplication::setQuitOnLastWindowClosed(false);
    const Preferences preferences = SettingsStore().preferences();
    installLanguage(preferences.language);

    const QCommandLineOption sshConfig(
        u"ssh-config"_s, Tr::tr("Read this file instead of ~/.ssh/config."), u"FILE"_s);
    const QCommandLineOption server(u"server"_s, Tr::tr("Choose this saved server for DIR."),
                                    u"NAME"_s);
    const QCommandLineOption run(u"run"_s, Tr::tr("Press Run for DIR."));
    const QCommandLineOption theme(u"theme"_s, Tr::tr("Use the light or dark theme."), u"THEME"_s);
    const QCommandLineOption addToMenu(
        u"add-to-menu"_s,
        Tr::tr("Add this bundle to the applications menu, and let it open traindock:// links."));
    const QCommandLineOption removeFromMenu(u"remove-from-menu"_s, Tr::tr("Undo --add-to-menu."));
    const std::optional<ui::Bundle> bundle = ui::Bundle::current();
    QCommandLineParser parser;
    parser.setApplicationDescription(Tr::tr("Train on remote GPU servers."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions({sshConfig, server, run, theme});
    if (bundle)
        parser.addOptions({addToMenu, removeFromMenu});
    parser.addPositionalArgument(
        u"DIR"_s, Tr::tr("A project folder, or a traindock:// link, to open."), u"[DIR | LINK]"_s);
    parser.process(*application);
    if (bundle && (parser.isSet(addToMenu) || parser.isSet(removeFromMenu))) {
        const Result<> changed = bundle->setInMenu(parser.isSet(addToMenu));
        if (!changed)
            QTextStream(stderr) << changed.error().toText() << Qt::endl;
        return changed ? 0 : 1;
    }

    ui::Opening opening{parser.positionalArguments().value(0), parser.value(server),
                        parser.isSet(run)};
    if (!opening.operand.isEmpty() &&
        !opening.operand.startsWith(u"traindock:", Qt::CaseInsensitive))
        opening.operand = QDir(opening.operand).absolutePath();
    std::optional<ui::SingleInstance> instance(std::in_place, SettingsStore::defaultPath() + u'\n' +
                                                                  parser.value(sshConfig));
    if (instance->passOn(opening))
        return 0;
    startLogFile();
    qCInfo(workLog) << "Started Traindock" << TRAINDOCK_VERSION;

    const Interrupts interrupts([] {
        QMetaObject::invokeMethod(qApp, [] { QApplication::exit(); }, Qt::QueuedConnection);
    });
    if (bundle)
        bundle->loadFonts();
    const ui::WindowsOpener opener;
    ui::DialogPrompter prompter;
    int exitCode = 0;
    {
        const auto forced = kThemeChoiceNames.find(parser.value(theme));
        ui::ThemeFollower look(forced.value_or(preferences.theme));
        Workspace workspace(SettingsStore(), parser.value(sshConfig), prompter);
        ui::MainWindow window(workspace);
        QObject::connect(&workspace, &Workspace::settingsChanged, &look,
                         [&, saved = preferences.theme]() mutable {
                             if (const ThemeChoice now = workspace.settings().preferences.theme;
                                 std::exchange(saved, now) != now)
                                 look.choose(now);
                         });
        QObject::connect(&*instance, &ui::SingleInstance::asked, &window, &ui::MainWindow::present);
        QObject::connect(&window, &ui::MainWindow::finished, qApp, [] { QApplication::exit(); });
        window.present(opening);
        exitCode = QApplication::exec();
        instance.reset(); // The next start opens a window of its own from here on.
    }
    // What a launch leaves half made is cleared by the next one, so the clean-up need not be
    // awaited.
    if (!Job::waitForAll(std::chrono::seconds(20))) {
        qCWarning(workLog) << "Quit while work was still ending";
        std::_Exit(exitCode);
    }
    return exitCode;
}
