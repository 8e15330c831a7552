#include "tests/gui/Scenes.h"

#include <QApplication>
#include <QClipboard>
#include <QPlainTextEdit>
#include <QScrollBar>

using namespace td;
using namespace td::test;

/// The tabs of a server, and the Images page.
class ServerToolsTest : public QObject
{
    Q_OBJECT

    std::optional<App> m_app;

    void openTab(const QString &server, const QString &tab)
    {
        m_app->click("serversPageButton");
        m_app->clickRow("serversList", server);
        m_app->clickTab(tab);
    }

    static void startByHand()
    {
        lab::onDesktop(u"docker save %1 | ssh -F %2 lab-root docker load"_s.arg(
            lab::image("busybox"), lab::value("sshConfig")));
        lab::onServer(
            u"docker run -d --init --name theirs -e API_TOKEN=hunter2 -p 127.0.0.1:8888:80 %1 sh "
            u"-c "
            u"'echo serving; echo notebook >/tmp/index.html; exec httpd -f -h /tmp'"_s.arg(
                lab::image("busybox")));
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        lab::clear();
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        m_app.emplace();
    }

    void cleanup() { m_app.reset(); }

    void aTunnelOfOnesOwnSurvivesARestart()
    {
        startByHand();
        openTab(u"gpu"_s, u"Tunnels"_s);
        m_app->screenshot("no-tunnels");
        m_app->type("tunnelPort", u"http"_s);
        m_app->click("addTunnel");
        AWAIT_TEXT(*m_app, "tunnelBanner", u"not a port"_s);
        m_app->type("tunnelName", u"Jupyter"_s);
        m_app->type("tunnelPort", u"8888"_s);
        m_app->click("addTunnel");
        AWAIT_TEXT(*m_app, "tunnelsTable", u"Jupyter 127.0.0.1:8888 8888 Listening 0 bytes"_s);

        m_app.emplace();
        openTab(u"gpu"_s, u"Tunnels"_s);
        m_app->clickRow("tunnelsTable", u"Jupyter"_s);
        m_app->click("openTunnel");
        QTRY_COMPARE_WITH_TIMEOUT(evaluate(*m_app, u"document.body?.innerText"_s).toString(),
                                  u"notebook", kPatienceMs);
        m_app->click("backToTunnels");
        QTRY_VERIFY(!m_app->text("tunnelsTable").contains(u" 0 bytes"));
        m_app->click("copyTunnel");
        m_app->screenshot("tunnels");
        m_app->click("removeTunnel");
        QTRY_VERIFY(!m_app->find("tunnelsTable"));

        // The copied line does the same with OpenSSH.
        const QString line = QApplication::clipboard()->text();
        VERIFY_HAS(line, u"-L 8888:127.0.0.1:8888"_s);
        VERIFY_HAS(
            lab::onDesktop(
                line +
                u" >/dev/null 2>&1 & trap \"kill $!\" EXIT\n"_s
                u"for i in $(seq 100); do ss -Hltn sport = 8888 | grep -q . && break; sleep 0.1; "
                u"done\n"
                u"bash -c 'exec 3<>/dev/tcp/127.0.0.1/8888; printf \"GET / HTTP/1.0\\n\\n\" >&3; cat <&3'"_s),
            u"notebook"_s);
    }

    void aShellOnTheServer()
    {
        openTab(u"gpu"_s, u"Shell"_s);
        AWAIT_TEXT(*m_app, "terminal", u"trainer@"_s);
        m_app->enter("terminal", u"echo 训练$((6 * 7)); stty size"_s);
        AWAIT_TEXT(*m_app, "terminal", u"训练42"_s);
        QCOMPARE(lab::serverProcesses(u"^sshd: trainer@"_s), 1);

        m_app->enter("terminal", u"big=$(stty size); echo sized$?"_s);
        AWAIT_TEXT(*m_app, "terminal", u"sized0"_s);
        m_app->window().resize(1100, 700);
        m_app->enter(
            "terminal",
            u"while [ \"$(stty size)\" = \"$big\" ]; do sleep 0.1; done; echo resized$?"_s);
        AWAIT_TEXT(*m_app, "terminal", u"resized0"_s);

        m_app->enter("terminal", u"vim -u NONE -N /tmp/note"_s);
        AWAIT_TEXT(*m_app, "terminal", u"[New]"_s);
        m_app->enter("terminal", u"i你好 vim"_s);
        QTest::keyClick(m_app->find("terminal"), Qt::Key_Escape);
        m_app->enter("terminal", u":wq"_s);
        QTRY_COMPARE(lab::onServer(u"cat /tmp/note 2>&1 || true"_s), u"你好 vim");
        m_app->enter("terminal", u"rm /tmp/note; top; exit"_s);
        AWAIT_TEXT(*m_app, "terminal", u"COMMAND"_s);
        m_app->screenshot("shell");
        m_app->enter("terminal", u"q"_s);
        AWAIT_TEXT(*m_app, "shellBanner", u"ended"_s);
    }

    void aShellOnThisComputer()
    {
        openTab(u"This computer"_s, u"Shell"_s);
        m_app->enter("terminal", u"echo $TERM$((6 * 7)) </dev/tty"_s);
        AWAIT_TEXT(*m_app, "terminal", u"xterm-256color42"_s);
    }

    void aShellInARunsContainer()
    {
        const QTemporaryDir folder;
        lab::writeProject(folder.path(), "command: sleep 999");
        m_app->openFolder(folder.path());
        m_app->click("run");
        AWAIT_TEXT(*m_app, "runState", u"Running"_s);
        m_app->clickTab(u"Shell"_s);
        AWAIT_TEXT(*m_app, "terminal", u"/work"_s);
        m_app->enter("terminal", u"echo $(whoami)$((6 * 7)); sleep 7777"_s);
        AWAIT_TEXT(*m_app, "terminal", u"trainer42"_s);
        m_app.reset();
        QTRY_COMPARE(lab::serverProcesses(u"^sleep 7777"_s), 0);
        QCOMPARE(lab::serverProcesses(u"^sleep 999"_s), 1);
    }

    void aContainerThatSomeoneElseStarted()
    {
        startByHand();
        openTab(u"gpu"_s, u"Containers"_s);
        m_app->clickRow("containersTable", u"theirs"_s);
        AWAIT_TEXT(*m_app, "diskUse", u"on disk"_s);
        m_app->click("inspectContainer");
        AWAIT_TEXT(*m_app, "inspection", u"API_TOKEN=…"_s);
        const QScrollBar *scrollBar =
            qobject_cast<QPlainTextEdit *>(m_app->find("inspection"))->verticalScrollBar();
        QTRY_VERIFY(scrollBar->maximum() > 0);
        QCOMPARE(scrollBar->value(), 0);
        m_app->click("containerLog");
        AWAIT_TEXT(*m_app, "containerLogView", u"serving"_s);
        m_app->screenshot("containers");
        QVERIFY(!m_app->find("removeContainer")->isEnabled());

        m_app->click("stopContainer");
        m_app->click("stopDialog/accept");
        AWAIT_TEXT(*m_app, "containersTable", u"Exited"_s);
        m_app->click("startContainer");
        AWAIT_TEXT(*m_app, "containersTable", u"Up "_s);
        m_app->click("stopContainer");
        m_app->click("stopDialog/accept");
        m_app->click("removeContainer");
        AWAIT_TEXT(*m_app, "removeDialog/dialogText",
                   u"volumes and the folders mounted in it stay"_s);
        m_app->click("removeDialog/accept");
        AWAIT_TEXT(*m_app, "actionBanner", u"Removed theirs"_s);
        QCOMPARE(lab::onServer(u"docker ps -aq"_s), QString());
    }

    void imagesAreShippedNamedPulledAndRemoved()
    {
        const QString name = lab::value("registry") + u"/team/page:1"_s;
        m_app->click("imagesPageButton");
        m_app->clickRow("imagesTable", lab::image("busybox"));
        m_app->type("imageName", name);
        m_app->click("tagImage");
        m_app->clickRow("imagesTable", name);
        lab::onDesktop(u"docker push "_s + name);
        m_app->click("removeImage");
        AWAIT_TEXT(*m_app, "removeDialog/dialogText", u"Only this name goes"_s);
        m_app->click("removeDialog/accept");
        QTRY_VERIFY_WITH_TIMEOUT(!m_app->text("imagesTable").contains(name), kPatienceMs);
        m_app->click("pullImage");
        m_app->clickRow("imagesTable", name);
        m_app->click("inspectImage");
        AWAIT_TEXT(*m_app, "inspection", u"RootFS"_s);
        m_app->click("ship");
        AWAIT_TEXT(*m_app, "actionBanner", u"has arrived on gpu"_s);
        m_app->screenshot("images");
        lab::onDesktop(u"docker rmi "_s + name);

        lab::onServer(u"docker create --name user %1 true"_s.arg(name));
        m_app->clickRow("imagesList", u"gpu"_s);
        m_app->clickRow("imagesTable", name);
        m_app->click("removeImage");
        AWAIT_TEXT(*m_app, "removeDialog/dialogText", u"goes for everyone there"_s);
        m_app->click("removeDialog/accept");
        AWAIT_TEXT(*m_app, "actionBanner", u"still needs it"_s);
        lab::onServer(u"docker rm user"_s);
        m_app->click("actionBanner/retry");
        AWAIT_TEXT(*m_app, "actionBanner", u"Removed"_s);
        QCOMPARE(lab::onServer(u"docker images -q"_s), QString());
    }
};

TD_TEST_CLASS(ServerToolsTest);
#include "ServerToolsTest.moc"
