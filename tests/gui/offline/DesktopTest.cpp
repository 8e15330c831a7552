#include "core/base/Log.h"
#include "tests/gui/App.h"
#include "ui/desktop/ThemeFollower.h"
#include "ui/desktop/WindowsOpener.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QMenuBar>
#include <QSignalSpy>

using namespace td;
using namespace td::test;

/// How the window behaves as a program of the desktop.
class DesktopTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { App::resetSettings(); }

    void theSizeAndThePageAreRemembered()
    {
        std::optional<App> app(std::in_place, QString());
        app->window().resize(1111, 666);
        app->trigger("showServers");
        QSignalSpy finished(&app->window(), &ui::MainWindow::finished);
        app->window().close();
        QCOMPARE(finished.size(), 1);
        app.emplace(QString());
        QCOMPARE(app->window().height(), 666);
        QVERIFY(app->find("serversPage"));
    }

    void theSettingForVsCodeNamesTheSchema()
    {
        App app{QString()};
        app.trigger("copySchemaSetting");
        const Json setting = parseJson('{' + QGuiApplication::clipboard()->text().toUtf8() + '}');
        const QUrl schema(QString::fromStdString(setting.at("yaml.schemas").begin().key()));
        QVERIFY(parseJson(readFile(schema.toLocalFile())).at("properties").contains("command"));
    }

    void underWslAnAddressOpensInWindows()
    {
        const QTemporaryDir programs;
        for (const QString &name : {u"explorer.exe"_s, u"rundll32.exe"_s}) {
            writeFile(programs.filePath(name), "#!/bin/sh\necho \"$2\" >\"$0.opened\"\n");
            QVERIFY(
                QFile::setPermissions(programs.filePath(name), QFile::ReadOwner | QFile::ExeOwner));
        }
        const QByteArray path = qgetenv("PATH");
        qputenv("PATH", programs.path().toUtf8() + ':' + path);
        qputenv("WSL_DISTRO_NAME", "Ubuntu");
        const auto restore = qScopeGuard([&path] {
            qputenv("PATH", path);
            qunsetenv("WSL_DISTRO_NAME");
        });
        const ui::WindowsOpener opener;
        QDesktopServices::openUrl(QUrl(u"http://127.0.0.1:16006/?a=1&b=2"_s));
        QTRY_COMPARE(readFile(programs.filePath(u"rundll32.exe.opened"_s)),
                     "http://127.0.0.1:16006/?a=1&b=2\n");
    }

    void quittingDuringATransferAsks()
    {
        App app{QString()};
        Job job;
        job.start(
            [](const Context &context) { return sleepFor(std::chrono::hours(1), context.stop); },
            [](const Result<> &) {});
        emit app.workspace().activityStarted(&job, u"Upload"_s);
        QSignalSpy finished(&app.window(), &ui::MainWindow::finished);
        app.window().close();
        app.click("quitDialog/cancel");
        QVERIFY(app.window().isVisible() && finished.isEmpty());
        app.trigger("quit");
        app.click("quitDialog/accept");
        QCOMPARE(finished.size(), 1);
    }

    void preferencesAreSavedAndAThemeAppliesAtOnce()
    {
        App app{QString()};
        app.trigger("preferences");
        app.pick("theme", u"Dark"_s);
        app.pick("language", u"简体中文"_s);
        app.type("downloads", u"~/results"_s);
        app.screenshot("preferences");
        app.click("preferencesDialog/accept");
        const Preferences saved = SettingsStore().preferences();
        QVERIFY(saved == (Preferences{ThemeChoice::Dark, Language::Chinese, true, false,
                                      QDir::homePath() + u"/results"_s}));

        const auto ground = [&app] {
            return app.window()
                .grab()
                .toImage()
                .pixelColor(app.window().width() - 20, 100)
                .lightness();
        };
        ui::ThemeFollower look(ThemeChoice::Light);
        QVERIFY(ground() > 200);
        look.choose(saved.theme);
        QVERIFY(ground() < 50);
        app.screenshot("switched");
        look.choose(ThemeChoice::Light);
    }

    void aSecondLaunchHandsOverToTheFirst()
    {
        const QTemporaryDir folder;
        App app{QString()};
        ui::SingleInstance first(SettingsStore::defaultPath() + u'\n');
        QVERIFY(!first.passOn({}));
        connect(&first, &ui::SingleInstance::asked, &app.window(), &ui::MainWindow::present);
        const auto launch = [&folder](const QString &operand) {
            QProcess second;
            second.setWorkingDirectory(folder.path());
            second.start(QCoreApplication::applicationDirPath() + u"/traindock"_s, {operand});
            QTRY_COMPARE(second.state(), QProcess::NotRunning); // It waits for the answer.
            QVERIFY(second.exitStatus() == QProcess::NormalExit && second.exitCode() == 0);
        };
        app.window().hide();
        launch(u"."_s);
        AWAIT_TEXT(app, "projectsList", folder.path());
        launch(u"traindock://127.0.0.1:1/net-1?port=2"_s);
        AWAIT_TEXT(app, "linkServer", u"127.0.0.1:1"_s);
    }

    void aStartWhileTheLastOneIsQuittingOpensAWindow()
    {
        // This one still listens, but no longer reads what it is sent.
        std::optional<ui::SingleInstance> quitting(std::in_place,
                                                   SettingsStore::defaultPath() + u'\n');
        QVERIFY(!quitting->passOn({}));
        QProcess second;
        second.start(QCoreApplication::applicationDirPath() + u"/traindock"_s, {u"."_s});
        QVERIFY(!second.waitForFinished(3000));
        quitting.reset();
        QTRY_VERIFY(
            readFile(logFilePath())
                .contains(QByteArray::number(second.processId()) + " traindock.work: Started"));
        QCOMPARE(second.state(), QProcess::Running);
        second.terminate();
        QVERIFY(second.waitForFinished(kPatienceMs) && second.exitCode() == 0);
    }

    void theDiagnosticsAreCopied()
    {
        writeFile(logFilePath(), "traindock.ssh: Lost gpu\n");
        App app{QString()};
        app.trigger("copyDiagnostics");
        AWAIT_TEXT(app, "windowBanner", u"The diagnostics are copied."_s);
        VERIFY_HAS(QGuiApplication::clipboard()->text(), u", Qt 6."_s);
        VERIFY_HAS(QGuiApplication::clipboard()->text(), u"runs: 0\n\ntraindock.ssh: Lost gpu"_s);
    }

    void noTwoMenuEntriesShareAShortcut()
    {
        App app{QString()};
        QStringList keys;
        for (const QAction *action : app.window().findChildren<QAction *>()) {
            if (!action->shortcut().isEmpty())
                keys.append(action->shortcut().toString());
        }
        QVERIFY(keys.contains(u"Ctrl+R"));
        QCOMPARE(keys.removeDuplicates(), 0);
    }
};

TD_TEST_CLASS(DesktopTest);

#include "DesktopTest.moc"
