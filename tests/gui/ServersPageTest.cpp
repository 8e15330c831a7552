#include "tests/gui/App.h"

using namespace td;
using namespace td::test;

class ServersPageTest : public QObject
{
    Q_OBJECT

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
        AWAIT_TEXT(app, "runRootCheck", u"Cannot write"_s);
    }

    void anImageIsShippedFromTheImagesPage()
    {
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        App app;
        app.click("imagesPageButton");
        app.clickRow("imagesTable", lab::image("busybox"));
        app.click("ship");
        AWAIT_TEXT(app, "shipBanner", u"has arrived on gpu"_s);
        app.screenshot("images");
        app.clickRow("imagesList", u"gpu"_s);
        AWAIT_TEXT(app, "imagesTable", lab::image("busybox"));
    }
};

TD_TEST_CLASS(ServersPageTest);
#include "ServersPageTest.moc"
