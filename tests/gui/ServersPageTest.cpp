#include "core/secrets/Keychain.h"
#include "tests/gui/App.h"

#include <QAbstractItemView>

using namespace td;
using namespace td::test;

class ServersPageTest : public QObject
{
    Q_OBJECT

    static void logIn(App &app, bool remember)
    {
        app.click("serversPageButton");
        app.clickRow("serversList", u"gpu"_s);
        app.click("testServer");
        app.type("secret", lab::value("password"));
        if (remember)
            QTest::keyClick(app.find("remember"), Qt::Key_Space);
        app.screenshot("password");
        app.click("secretDialog/accept");
        AWAIT_TEXT(app, "loginCheck", u"As "_s);
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void anUnreachableHostIsMendedByEditing()
    {
        App::resetSettings();
        App app;
        app.click("serversPageButton");
        AWAIT_TEXT(app, "dockerCheck", u"Version"_s);
        app.click("addServer");
        app.type("serverHost", u"not a host"_s);
        app.click("saveServer");
        AWAIT_TEXT(app, "serverFormBanner", u"is not a server address"_s);

        app.type("serverHost", lab::value("unusedAddress"));
        app.type("serverName", u"<b>big</b>"_s);
        app.click("saveServer");
        AWAIT_TEXT(app, "serverBanner", u"Cannot reach"_s);
        app.screenshot("unreachable");

        app.click("editServer");
        app.type("serverHost", u"lab-bare"_s);
        app.click("saveServer");
        AWAIT_TEXT(app, "dockerCheck", u"Docker is not installed on <b>big</b>"_s);
        QCOMPARE(app.find("dockerCheck")->property("textFormat").toInt(), int(Qt::PlainText));
        app.screenshot("no-docker");

        app.click("removeServer");
        app.click("removeDialog/accept");
        QVERIFY(!app.text("serversList").contains(u"big"));
        QVERIFY(SettingsStore().load(Reporter::silent())->servers.isEmpty());
    }

    void aPasswordIsAskedOnlyOnRequestAndNeverStored()
    {
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s, {}, {}, LoginMethod::Password}}});
        App app;
        app.click("runsPageButton");
        AWAIT_TEXT(app, "runsList", u"Log in"_s);
        QVERIFY(!app.find("secretDialog"));
        app.click("connectServer");
        app.type("secret", u"wrong"_s);
        app.screenshot("password");
        app.click("secretDialog/accept");
        AWAIT_TEXT(app, "offlineBanner", u"rejected the password"_s);
        app.screenshot("wrong-password");

        app.click("connectServer");
        app.type("secret", lab::value("password"));
        app.click("secretDialog/accept");
        QTRY_VERIFY_WITH_TIMEOUT(app.find("goToProjects"), kPatienceMs);
        QVERIFY(!readFile(SettingsStore::defaultPath()).contains(lab::value("password").toUtf8()));
    }

    void forbiddenForwardingShowsInTheChecklist()
    {
        App::resetSettings({{u"gpu"_s, {u"lab-noforward"_s}, u"/opt/runs"_s}});
        App app;
        app.click("serversPageButton");
        app.clickRow("serversList", u"gpu"_s);
        AWAIT_TEXT(app, "forwardingCheck", u"AllowTcpForwarding"_s);
        AWAIT_TEXT(app, "run-folderCheck", u"Cannot write"_s);
    }

    void hostsAreImportedOrPasted()
    {
        App::resetSettings();
        App app;
        app.click("welcomeAddServer");
        app.clickRow("configHosts", u"lab-behind"_s);
        app.screenshot("import");
        app.click("saveServer");
        AWAIT_TEXT(app, "loginCheck", u"As trainer"_s);

        app.click("addServer");
        AWAIT_TEXT(app, "configHosts", u"lab-server"_s);
        QVERIFY(!app.text("configHosts").contains(u"lab-behind"));
        app.type("serverHost", u"ssh -p 22 sudo-docker@lab-server"_s);
        app.click("saveServer");
        AWAIT_TEXT(app, "dockerCheck", u"through sudo"_s);
        AWAIT_TEXT(app, "serversList", u"sudo-docker@lab-server:22 Ready"_s);

        app.click("addServer");
        app.clickRow("configHosts", u"lab-bare"_s);
        const auto *hosts = qobject_cast<QAbstractItemView *>(app.find("configHosts"));
        QTest::mouseDClick(hosts->viewport(), Qt::LeftButton, {},
                           hosts->visualRect(hosts->currentIndex()).center());
        AWAIT_TEXT(app, "dockerCheck", u"not installed"_s);
    }

    void oneClickMakesAndInstallsAKey()
    {
        const auto undo = qScopeGuard([] { lab::onServer(u"rm -rf /home/newcomer/.ssh"_s); });
        App::resetSettings({{u"gpu"_s, {u"lab-newcomer"_s}}});
        std::optional<App> app(std::in_place);
        logIn(*app, false);
        app->screenshot("login-actions");
        app->click("installKey");
        QTRY_VERIFY_WITH_TIMEOUT(
            readFile(SettingsStore::defaultPath()).contains("traindock_ed25519"), kPatienceMs);
        AWAIT_TEXT(*app, "loginCheck", u"As newcomer"_s);
        QCOMPARE(lab::onServer(u"cd /home/newcomer; stat -c %a .ssh .ssh/authorized_keys"_s),
                 u"700\n600");

        app.emplace();
        app->click("serversPageButton");
        AWAIT_TEXT(*app, "serversList", u"lab-newcomer Ready"_s);
    }

    void aPasswordLastsInTheKeychainUntilItIsForgotten()
    {
        if (!keychain::mayExist()) {
            // The bus has to be there from the start, so this test runs again in a new process.
            const QStringList prefix = lab::arguments("withKeychain");
            const QStringList self{QCoreApplication::applicationFilePath(), u"ServersPageTest"_s,
                                   QString::fromLatin1(QTest::currentTestFunction())};
            qputenv("TRAINDOCK_TEST_KEYCHAIN", "1");
            QCOMPARE(QProcess::execute(prefix.first(), prefix.mid(1) + self), 0);
            return;
        }
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s, {}, {}, LoginMethod::Password}}});
        std::optional<App> app(std::in_place);
        logIn(*app, true);

        app.emplace();
        app->click("serversPageButton");
        app->clickRow("serversList", u"gpu"_s);
        app->click("forgetPasswords");
        AWAIT_TEXT(*app, "serverBanner", u"Forgotten"_s);

        app.emplace();
        app->click("serversPageButton");
        AWAIT_TEXT(*app, "serversList", u"lab-server Log in"_s);
    }
};

TD_TEST_CLASS(ServersPageTest);
#include "ServersPageTest.moc"
