#include "core/base/Text.h"
#include "tests/gui/Scenes.h"
#include "ui/theme/Theme.h"

#include <QStandardPaths>

using namespace td;
using namespace td::test;

/// The whole job, by clicks, as a new user would do it.
class MainJobTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void fromAFirstStartToACheckpointAndBack()
    {
        const QTemporaryDir folder;
        const QString config = folder.filePath(u"ssh_config"_s);
        writeFile(config,
                  "UserKnownHostsFile " + folder.filePath(u"known_hosts"_s).toUtf8() + '\n');
        App::resetSettings();
        std::optional<App> app(std::in_place, config);
        app->screenshot("welcome");

        app->click("welcomeAddServer");
        app->type("serverHost", lab::serverAddress());
        app->type("serverUser", u"trainer"_s);
        app->pick("serverLogin", u"Key file"_s);
        app->type("serverKey", lab::value("key"));
        app->type("serverName", u"Lab server"_s);
        app->screenshot("add-server");
        app->click("saveServer");
        AWAIT_TEXT(*app, "fingerprint", u"SHA256:"_s);
        app->screenshot("host-key");
        app->click("hostKeyDialog/accept");
        AWAIT_TEXT(*app, "driverCheck", u"4 found"_s);
        AWAIT_TEXT(*app, "serversList", u"trainer@%1 Ready"_s.arg(lab::serverAddress()));
        app->screenshot("server");

        app->click("projectsPageButton");
        app->click("tryExample");
        app->click("showMore");
        app->type("buildArguments", u"BASE="_s + lab::image("python"));
        app->type("command", u"python train.py --epochs 900"_s);
        app->screenshot("project");
        app->click("run");
        app->click("showCommands");
        AWAIT_TEXT(*app, "launchCommands", u"docker build"_s);
        AWAIT_TEXT(*app, "activityNumbers", u" left"_s);
        app->screenshot("launch");

        AWAIT_TEXT(*app, "runState", u"Running"_s);
        AWAIT_TEXT(*app, "lastOutcome", u" MB of 27"_s);
        AWAIT_TEXT(*app, "dashboardUrl", u"http://127.0.0.1:16006/"_s);
        QTRY_VERIFY_WITH_TIMEOUT(curveLength(*app) >= 5, kPatienceMs);
        const int drawn = curveLength(*app);
        QTRY_VERIFY_WITH_TIMEOUT(curveLength(*app) >= drawn + 15, kPatienceMs); // It is live.
        app->screenshot("dashboard");
        const ui::Scheme scheme = ui::theme().scheme;
        for (const ui::Scheme next : {ui::Scheme::Dark, ui::Scheme::Light, scheme}) {
            ui::applyTheme(next);
            const auto follows = [&] {
                return evaluate(*app, u"document.body?.classList.contains('dark-mode')"_s) ==
                       QVariant(next == ui::Scheme::Dark);
            };
            // QTRY_VERIFY would ask once more, and a page that is still loading may not answer.
            QVERIFY(QTest::qWaitFor(follows, kPatienceMs));
        }

        app->clickTab(u"Log"_s);
        AWAIT_TEXT(*app, "runLog", u"epoch 5/900"_s);
        app->click("stopRun");
        app->click("stopRunDialog/cancel");
        QCOMPARE(app->text("runState"), u"Running");
        app->click("stopRun");
        app->screenshot("stop");
        app->click("stopRunDialog/accept");
        AWAIT_TEXT(*app, "runState", u"Stopped"_s);
        AWAIT_TEXT(*app, "runLog", u"stopped; saved"_s);
        app->screenshot("log");

        app->clickTab(u"Files"_s);
        app->clickRow("filesTable", u"checkpoints/last.npz"_s);
        app->click("downloadSelected");
        AWAIT_TEXT(*app, "downloadBanner", u"Downloaded one file"_s);
        app->screenshot("files");
        const QString id = lab::onServer(u"ls /home/trainer/.traindock/runs"_s);
        const QString downloads =
            QStandardPaths::writableLocation(QStandardPaths::DownloadLocation);
        QCOMPARE(sha256Hex(readFile(u"%1/%2/checkpoints/last.npz"_s.arg(downloads, id))),
                 lab::onServer(
                     u"sha256sum /home/trainer/.traindock/runs/*/outputs/checkpoints/last.npz"_s)
                     .left(64));
        app->clickTab(u"Details"_s);
        app->screenshot("details");

        app.emplace(config);
        AWAIT_TEXT(*app, "command", u"--epochs 900"_s);
        app->click("runsPageButton");
        app->clickRow("runsList", u"example-1"_s);
        AWAIT_TEXT(*app, "runState", u"Stopped"_s);
        QTRY_VERIFY_WITH_TIMEOUT(curveLength(*app) >= drawn + 15, kPatienceMs);
        app->clickTab(u"Log"_s);
        AWAIT_TEXT(*app, "runLog", u"epoch 1/900"_s);

        app->click("deleteRun");
        app->screenshot("delete");
        app->click("deleteDialog/accept");
        QTRY_VERIFY_WITH_TIMEOUT(app->find("goToProjects"), kPatienceMs);
        app->screenshot("no-runs");
        QCOMPARE(lab::onServer(u"docker ps -aq; ls /home/trainer/.traindock/runs"_s), QString());
    }
};

TD_TEST_CLASS(MainJobTest);
#include "MainJobTest.moc"
