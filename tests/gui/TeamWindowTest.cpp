#include "core/share/Link.h"
#include "core/share/SharedResults.h"
#include "tests/gui/App.h"
#include "tests/gui/Scenes.h"
#include "ui/widgets/WebPane.h"

#include <QClipboard>
#include <QWebEngineView>

#include <QStandardPaths>
#include <csignal>

using namespace td;
using namespace td::test;

/// Three windows under three accounts: the owner, a colleague, and one without Docker.
class TeamWindowTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    std::optional<App> m_owner;
    QString m_link;
    QString m_filesLink;

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        lab::writeCurvesProject(m_folder.path(),
                                "name: net\ncommand: python curves.py 0.9 runs/end");
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        App &owner = m_owner.emplace();
        owner.openFolder(m_folder.path());
        owner.click("run");
        owner.click("shareRun");
        AWAIT_TEXT(owner, "sharedCommand", u"ssh -N -L 16006:127.0.0.1:2"_s);
        m_link = QGuiApplication::clipboard()->text();
        QCOMPARE(owner.text("sharedLink"), m_link);
        QTRY_VERIFY_WITH_TIMEOUT(curveLength(owner) >= 40, kPatienceMs);
        owner.click("closeShare");
    }

    void thePaneZoomsDownloadsAndSurvives()
    {
        App &app = *m_owner;
        auto *view = qobject_cast<QWebEngineView *>(app.find("webView"));
        const double zoom = view->zoomFactor();
        app.click("zoomIn");
        QVERIFY(view->zoomFactor() > zoom);

        evaluate(
            app,
            u"Object.assign(document.createElement('a'), {download: '../loss.csv', href: 'data/plugin/scalars/scalars?run=.&tag=loss&format=csv'}).click()"_s);
        AWAIT_TEXT(app, "dashboardBanner", u"Downloaded"_s);
        const QDir downloads(QStandardPaths::writableLocation(QStandardPaths::DownloadLocation));
        QVERIFY(readFile(
                    downloads.filePath(
                        downloads.entryList({u"*loss.csv"_s}, QDir::Files | QDir::Hidden).value(0)))
                    .startsWith("Wall time,Step,Value"));

        evaluate(app, u"location = 'http://127.0.0.1:5000/v2/'"_s);
        QTest::qWait(500);
        QCOMPARE(view->url().port(), QUrl(app.text("dashboardUrl")).port());

        const qint64 renderer = view->page()->renderProcessPid();
        QCOMPARE(::kill(pid_t(renderer), SIGKILL), 0);
        QTRY_VERIFY(view->page()->renderProcessPid() > 0 &&
                    view->page()->renderProcessPid() != renderer);
        QTRY_VERIFY_WITH_TIMEOUT(curveLength(app) >= 40, kPatienceMs);

        app.click("dashboardWindow");
        QWidget *own = app.find("detachedDashboard");
        QVERIFY(own && own->isWindow());
        QTRY_COMPARE_WITH_TIMEOUT(own->findChild<QWebEngineView *>()->title(), u"TensorBoard",
                                  kPatienceMs);
        own->close();
    }

    void filesAreSharedOnlyOnRequest()
    {
        App &owner = *m_owner;
        QVERIFY(!m_link.contains(u"files="));
        owner.click("shareRun");
        AWAIT_TEXT(owner, "sharedLink", m_link);
        owner.click("shareFiles");
        AWAIT_TEXT(owner, "sharedLink", u"files="_s);
        m_filesLink = owner.text("sharedLink");
        QTRY_VERIFY_WITH_TIMEOUT(curveLength(owner) >= 40, kPatienceMs);
        owner.screenshot("share");
        owner.click("closeShare");
    }

    void aColleagueGoesOnWhenTheOwnerLeaves()
    {
        App::resetSettings({{u"shared"_s, {u"lab-plain"_s}}});
        App colleague;
        colleague.click("runsPageButton");
        AWAIT_TEXT(colleague, "runsList", u"net-1 trainer"_s);
        colleague.window().openLink(m_link);
        AWAIT_TEXT(colleague, "linkServer", u"which you know as shared"_s);
        colleague.click("linkDialog/accept");
        AWAIT_TEXT(colleague, "runSummary", u"a run of trainer, read-only"_s);
        QVERIFY(!colleague.find("stopRun") && !colleague.find("deleteRun") &&
                !colleague.find("runAgain"));
        AWAIT_TEXT(colleague, "dashboardUrl", u"http"_s);
        m_owner.reset();
        colleague.click("reloadDashboard");
        QTRY_VERIFY_WITH_TIMEOUT(curveLength(colleague) >= 40, kPatienceMs);
        colleague.screenshot("colleague");
    }

    void aColleagueGetsCurvesAndFilesWhileTheyAreShared()
    {
        const QString outputs =
            lab::onServer(u"ls -d /home/trainer/.traindock/runs/net-1*/outputs"_s);
        lab::onServer(
            u"cd %1; ln -s /etc/passwd out.txt; ln -s /etc up; mkdir final; "
            "echo {} >final/config.json; seq 2000000 >final/pytorch_model.bin"_s.arg(outputs));
        App::resetSettings({{u"shared"_s, {u"lab-plain"_s}}});
        App colleague;
        colleague.window().openLink(m_filesLink);
        colleague.click("linkDialog/accept");
        AWAIT_TEXT(colleague, "linkName", u"net-1"_s);
        colleague.clickTab(u"Curves"_s);
        AWAIT_TEXT(colleague, "sharedCurve0", u"loss"_s);
        colleague.screenshot("shared-curves");
        colleague.clickTab(u"Files"_s);
        colleague.clickRow("filesTable", u"final/config.json"_s);
        AWAIT_TEXT(colleague, "previewText", u"{}"_s);
        QVERIFY(!colleague.text("filesTable").contains(u"out.txt"));
        colleague.click("downloadAll");
        AWAIT_TEXT(colleague, "downloadBanner", u"Downloaded"_s);
        colleague.screenshot("shared-files");
        const QString home = QStandardPaths::writableLocation(QStandardPaths::DownloadLocation) +
                             u'/' + outputs.section(u'/', -2, -2);
        const QString sums = u"cd %1; sha256sum best.pt final/*"_s;
        QCOMPARE(lab::onDesktop(sums.arg(home)), lab::onServer(sums.arg(outputs)));

        const auto server = lab::machine("lab-plain");
        SharedResults shared(server->host(), parseLink(m_filesLink)->filesPort);
        for (const char *path :
             {"out.txt", "up/passwd", "../../etc/passwd", "/etc/passwd", "final"})
            VERIFY_FAILS(shared.read(path, 0, 100, {}), "Cannot read");
        QCOMPARE(lab::runCli({u"share"_s, u"lab-server"_s, u"net-1"_s, u"--no-files"_s}).code, 0);
        AWAIT_TEXT(colleague, "sharedBanner", u"not shared"_s);
    }

    void aVisitorIsAskedBeforeAnythingConnects()
    {
        const QString config = m_folder.filePath(u"ssh_config"_s);
        writeFile(config, u"UserKnownHostsFile %1\nIdentityFile %2\n"_s
                              .arg(lab::value("knownHosts"), lab::value("key"))
                              .toUtf8());
        App::resetSettings();
        App visitor(config);
        visitor.window().openLink(u"traindock://-oProxyCommand=x/r?port=1"_s);
        AWAIT_TEXT(visitor, "windowBanner", u"not a plain host name"_s);
        visitor.click("runsPageButton");
        visitor.click("openFirstLink");
        visitor.type("linkText", m_link);
        visitor.click("pasteLinkDialog/accept");
        visitor.type("linkUser", u"visitor"_s);
        QCOMPARE(visitor.text("linkServer"), lab::serverAddress() + u":22"_s);
        QCOMPARE(lab::serverProcesses(u"^sshd: visitor"_s), 0);
        visitor.screenshot("link");
        visitor.click("linkDialog/accept");
        QTRY_VERIFY_WITH_TIMEOUT(curveLength(visitor) >= 40, kPatienceMs);
        visitor.screenshot("visitor");
        visitor.click("closeLink");
        QTRY_COMPARE(lab::serverProcesses(u"^sshd: visitor"_s), 0);
    }

    void aContainerIsAdoptedFromTheServersPage()
    {
        lab::onServer(
            u"docker run -d --init --name hand -v $(ls -d /home/trainer/.traindock/runs/*/outputs):/logs $(docker images -q | head -n 1) sleep 999"_s);
        App::resetSettings({{u"gpu"_s, {u"lab-bash"_s}}});
        App app;
        app.click("serversPageButton");
        app.clickRow("serversList", u"gpu"_s);
        app.clickTab(u"Containers"_s);
        app.clickRow("containersTable", u"hand"_s);
        app.click("adoptContainer");
        app.type("logFolder", u"/logs"_s);
        app.screenshot("adopt");
        app.click("adoptDialog/accept");
        AWAIT_TEXT(app, "runSummary", u"started by hand"_s);
        QTRY_VERIFY_WITH_TIMEOUT(curveLength(app) >= 40, kPatienceMs);
        app.click("deleteRun");
        app.click("deleteDialog/accept");
        QTRY_VERIFY(!app.text("runsList").contains(u"hand"));
        QCOMPARE(lab::onServer(u"docker ps --format {{.Names}} -f name=hand"_s), u"hand");
    }

    void cleanupTestCase() { m_owner.reset(); }
};

TD_TEST_CLASS(TeamWindowTest);

#include "TeamWindowTest.moc"
