#include "core/base/ShellWords.h"
#include "core/services/LiveKeeper.h"
#include "tests/gui/Inspector.h"
#include "tests/support/LiveUser.h"
#include "ui/terminal/TerminalView.h"
#include "ui/theme/Theme.h"

#include <QDesktopServices>
#include <QLabel>
#include <QWebEngineView>

using namespace td;
using namespace td::test;

/// Debugging in the window. The tests share one project and one server, in order.
class LiveWindowTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    std::optional<App> m_app;
    QUrl m_browsed;

    [[nodiscard]] QString at(const char *name = "") const
    {
        return m_folder.filePath(u"项目 1/"_s + QString::fromUtf8(name));
    }
    [[nodiscard]] QString opened() const
    {
        return QString::fromUtf8(readFile(m_folder.filePath(u"opened"_s))).trimmed();
    }

    static QByteArray script(const QByteArray &middle)
    {
        return "import os, sys\n"
               "os.makedirs('runs', exist_ok=True)\n"
               "print('found', os.listdir('runs'), open('data/x').read(), sys.argv[1:])\n"
               "open('runs/last.pt', 'a').close() if os.listdir('runs') else open('runs/last.pt', "
               "'w').write('weights')\n" +
               middle + "\nprint('mean', 6 / count)\n";
    }

    /// Waits for the window to be the active one, as keys need that.
    void press(QKeyCombination keys)
    {
        QWidget *terminal = m_app->find("commandTerminal");
        QVERIFY(terminal);
        m_app->window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&m_app->window()));
        terminal->setFocus();
        QTest::keyClick(m_app->window().windowHandle(), keys.key(), keys.keyboardModifiers());
    }

    void clickInLog(const QString &text)
    {
        auto *log = qobject_cast<QPlainTextEdit *>(m_app->find("runLog"));
        QVERIFY(log);
        QTextCursor cursor = log->document()->find(text);
        cursor.movePosition(QTextCursor::Left);
        QTest::mouseClick(log->viewport(), Qt::LeftButton, {}, log->cursorRect(cursor).center());
    }

    /// A point a few characters into the last line that starts with the text, which has not
    /// scrolled.
    QPoint placeInTerminal(const QString &text)
    {
        const QStringList lines = m_app->text("commandTerminal").split(u'\n');
        const ui::terminal::Renderer renderer(ui::monospaceFont());
        const qsizetype row =
            lines.lastIndexOf(QRegularExpression(QRegularExpression::escape(text) + u".*"_s));
        return renderer.rectOf({8, int(row)}).center();
    }

    QVariant inJupyter(const QString &code)
    {
        auto *view = qobject_cast<QWebEngineView *>(m_app->find("webView"));
        const auto answer = std::make_shared<std::optional<QVariant>>();
        if (view) {
            view->page()->runJavaScript(code, [answer](const QVariant &value) { *answer = value; });
            std::ignore = QTest::qWaitFor([&] { return answer->has_value(); }, 5000);
        }
        return answer->value_or(QVariant());
    }

    bool jupyterShows(const QString &fragment, int patienceMs = kPatienceMs)
    {
        return QTest::qWaitFor(
            [&] { return inJupyter(u"document.body.textContent"_s).toString().contains(fragment); },
            patienceMs);
    }

    void typeInJupyter(const QString &text, Qt::Key last, Qt::KeyboardModifiers modifiers)
    {
        QWidget *page = m_app->find("webView")->focusProxy();
        QTest::keyClicks(page, text);
        QTest::keyClick(page, last, modifiers);
    }

public slots:
    void browse(const QUrl &url) { m_browsed = url; }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        const QString index = lab::serveMirror("tools") + u"/simple"_s;
        const auto prefer = [&](Settings &settings) {
            settings.preferences.mirrors.python = index;
            settings.preferences.editor =
                joinShellWords({u"sh"_s, u"-c"_s, u"echo \"$1:$2\" >\"$0\""_s,
                                m_folder.filePath(u"opened"_s), u"{file}"_s, u"{line}"_s});
            return Result<>();
        };
        VERIFY_OK(SettingsStore().update(prefer, Reporter::silent()));
        writeLiveProject(at(), script("count = 0"),
                         "command: python train.py {rate}\nparams: {rate: 0.5}\ngpus: 1\noutputs: "
                         "runs\ndatasets: [{local: data, at: data}]");
        writeFile(at("data/x"), "samples");
        writeFile(at("helper.py"), "old");
        m_app.emplace();
    }

    void cleanupTestCase() { m_app.reset(); }

    void aTracebackLeadsToTheEditor()
    {
        m_app->openFolder(at());
        m_app->click("run");
        AWAIT_TEXT(*m_app, "runLog", u"ZeroDivisionError"_s);
        AWAIT_TEXT(*m_app, "runState", u"Failed"_s);
        QTRY_VERIFY(m_app->find("verdict"));
        m_app->screenshot("live-failed-run");
        clickInLog(u"train.py\", line"_s);
        QTRY_COMPARE(opened(), at("train.py") + u":6"_s);

        writeFile(at("train.py"), "# A line more.\n" + script("count = 0"));
        clickInLog(u"train.py\", line"_s);
        AWAIT_TEXT(*m_app, "logBanner", u"as the run had it"_s);
        QTRY_VERIFY(!opened().startsWith(at()) && opened().endsWith(u"/train.py:6"));
        QCOMPARE(readFile(opened().chopped(2)), script("count = 0"));
    }

    void aFailedRunIsDebuggedAndMended()
    {
        writeFile(at("helper.py"), "new");
        m_app->click("debugRun");
        AWAIT_TEXT(*m_app, "liveSummary", u"debugs job-1"_s);
        AWAIT_TEXT(*m_app, "syncBanner", u"helper.py, train.py"_s);
        press(Qt::Key_F5);
        AWAIT_TEXT(*m_app, "tryState", u"Exit code 1"_s);
        VERIFY_HAS(m_app->text("commandTerminal"), u"found ['last.pt'] samples ['0.5']"_s);
        VERIFY_HAS(m_app->text("commandTerminal"), u"line 6"_s);

        QFile::remove(m_folder.filePath(u"opened"_s));
        writeFile(at("train.py"), script("count = 0; breakpoint()"));
        press(Qt::Key_F5);
        AWAIT_TEXT(*m_app, "commandTerminal", u"(Pdb)"_s);
        m_app->enter(
            "commandTerminal",
            u"p count + 41, open('helper.py').read(), os.listdir(os.environ['TRAINDOCK_DEBUGGED'])"_s);
        AWAIT_TEXT(*m_app, "commandTerminal", u"(41, 'old', ['last.pt'])"_s);
        m_app->screenshot("live-breakpoint");

        m_app.reset();
        m_app.emplace();
        m_app->click("livePageButton");
        AWAIT_TEXT(*m_app, "commandTerminal", u"(41, 'old', ['last.pt'])"_s);
        m_app->enter("commandTerminal", u"p 'still' + ' here'"_s);
        AWAIT_TEXT(*m_app, "commandTerminal", u"'still here'"_s);
        QTest::mouseClick(
            qobject_cast<ui::TerminalView *>(m_app->find("commandTerminal"))->viewport(),
            Qt::LeftButton, {}, placeInTerminal(u"> /workspace/train.py"_s));
        QTRY_COMPARE(opened(), at("train.py") + u":6"_s);

        writeFile(at("train.py"), script("count = 3"));
        m_app->click("syncBanner/retry");
        press(Qt::Key_F5);
        AWAIT_TEXT(*m_app, "commandTerminal", u"mean 2.0"_s);
        AWAIT_TEXT(*m_app, "tryState", u"Finished"_s);
        QTRY_VERIFY(!m_app->find("syncBanner"));

        press(Qt::CTRL | Qt::Key_F5);
        AWAIT_TEXT(*m_app, "liveBanner", u"job-2"_s);
        m_app->screenshot("live-real-run");
        m_app->click("liveBanner/retry");
        AWAIT_TEXT(*m_app, "runLog", u"mean 2.0"_s);
        QVERIFY2(!m_app->text("runsList").contains(u"live"), qPrintable(m_app->text("runsList")));
        VERIFY_HAS(m_app->text("runsList"), u"job-1"_s);

        // It has made nothing of its own, so nothing is left of it.
        m_app->click("livePageButton");
        m_app->click("endLive");
        QTRY_VERIFY(m_app->find("noLive"));
    }

    void aDebuggerStopsAtABreakpoint()
    {
        m_app->click("projectsPageButton");
        m_app->click("openLive");
        AWAIT_TEXT(*m_app, "liveSummary", u"files in step"_s);
        writeFile(at("traindock.yaml"), readFile(at("traindock.yaml")).replace("0.5", "0.25"));
        press(Qt::Key_F5);
        AWAIT_TEXT(*m_app, "commandTerminal", u"['0.25']"_s);
        // The program under the debugger starts the one with the breakpoint, as a launcher does.
        writeFile(at("launch.py"),
                  "import subprocess, sys\nsubprocess.run([sys.executable, 'train.py'])\n");
        m_app->type("liveCommand", u"PYTHONPATH=. python launch.py"_s);
        m_app->click("debugCommand");
        AWAIT_TEXT(*m_app, "liveBanner", u"has no debugpy"_s);
        m_app->screenshot("live-add-debugpy");
        m_app->click("liveBanner/retry");
        AWAIT_TEXT(*m_app, "commandTerminal", u"waiting for a debugger"_s);
        m_app->screenshot("live-debugpy");
        m_app->click("commandBanner/retry");
        QProcess debugger;
        debugger.setProcessChannelMode(QProcess::MergedChannels);
        debugger.start(u"python3"_s, {QFINDTESTDATA("../support/dap_client.py"),
                                      QGuiApplication::clipboard()->text(), at("train.py"), u"6"_s,
                                      u"count * 14"_s});
        QTRY_COMPARE(debugger.state(), QProcess::NotRunning);
        QCOMPARE(QString::fromUtf8(debugger.readAll()).trimmed(), at("train.py") + u":6 42"_s);
        AWAIT_TEXT(*m_app, "tryState", u"Finished"_s);
    }

    void aNotebookRunsInThePaneAndComesHome()
    {
        m_app->clickTab(u"Jupyter"_s);
        AWAIT_TEXT(*m_app, "liveBanner", u"has no JupyterLab"_s);
        m_app->click("liveBanner/retry");
        QTRY_VERIFY_WITH_TIMEOUT(m_app->find("webView") || m_app->find("liveBanner") ||
                                     m_app->find("jupyterBanner"),
                                 300'000);
        QCOMPARE(m_app->text("liveBanner") + m_app->text("jupyterBanner"), QString());
        const QString card =
            u"document.querySelector('.jp-LauncherCard[data-category=Notebook]')"_s;
        QTRY_VERIFY(inJupyter(u"!!"_s + card).toBool());
        m_app->screenshot("live-jupyter-launcher");
        inJupyter(card + u".click()"_s);
        // A notebook that is still settling drops keys, so the cell is typed until it runs.
        const auto runCell = [this] {
            m_app->find("webView")->setFocus();
            inJupyter(u"document.querySelector('.jp-Notebook .cm-content')?.focus()"_s);
            if (!jupyterShows(u"Python 3 | Idle"_s, 2000))
                return false;
            typeInJupyter({}, Qt::Key_A, Qt::ControlModifier);
            typeInJupyter(u"import time; time.sleep(6); 6 * 7000 + 1"_s, Qt::Key_Return,
                          Qt::ControlModifier);
            return jupyterShows(u"[*]"_s, 4000) && jupyterShows(u"Python 3 | Busy"_s, 4000);
        };
        const bool isRunning = QTest::qWaitFor(runCell, kPatienceMs);
        m_app->screenshot("live-jupyter-cell");
        QVERIFY(isRunning);

        // A kernel at work keeps Live from ending.
        live::Session &session = *m_app->workspace().lives().links().first()->session();
        session.keep(std::chrono::seconds(4));
        QVERIFY(jupyterShows(u"42001"_s));
        QVERIFY(!m_app->find("idleBanner"));
        session.keep(std::chrono::minutes(30));

        // Nobody presses Save, since JupyterLab does that by itself.
        QTRY_VERIFY(readFile(at("Untitled.ipynb")).contains("42001"));
        m_app->screenshot("live-jupyter");
    }

    void theTokenIsInNoArgumentsOrFiles()
    {
        QDesktopServices::setUrlHandler(u"http"_s, this, "browse");
        m_app->click("jupyterInBrowser");
        QTRY_VERIFY(!m_browsed.isEmpty());
        QDesktopServices::unsetUrlHandler(u"http"_s);
        const auto ask = [](const QString &url) {
            QProcess client;
            client.start(
                u"python3"_s,
                {u"-c"_s,
                 u"import http.client as h, sys; _, _, host, path = sys.argv[1].split('/', 3); c = "
                 u"h.HTTPConnection(host); "
                 u"c.request('GET', '/' + path); r = c.getresponse(); print(r.status, r.getheader('Location'))"_s,
                 url});
            std::ignore = QTest::qWaitFor([&] { return client.state() == QProcess::NotRunning; },
                                          kPatienceMs);
            return QString::fromUtf8(client.readAll()).trimmed();
        };
        const QUrl target(ask(m_browsed.toString()).section(u' ', 1));
        const QString token = target.query().section(u'=', 1);
        QVERIFY(token.size() > 30 && !m_browsed.toString().contains(token));
        QCOMPARE(ask(m_browsed.toString()), QString());
        const QString kernels = u"http://%1/api/kernels"_s.arg(target.authority());
        QCOMPARE(ask(kernels).left(3) + ask(kernels + u'?' + target.query()).left(3), u"403200");
        // The pattern is split, so that it does not find itself.
        QCOMPARE(
            lab::onServer(
                u"set +e; pattern='%1[%2]'; grep -ls \"$pattern\" /proc/[0-9]*/cmdline; grep -rls "
                u"\"$pattern\" /home/trainer/.traindock/runs/job-live-*\n"
                u"docker exec $(docker ps -q) grep -rls \"$pattern\" /tmp /home; true"_s.arg(
                    token.chopped(1), token.back())),
            QString());
    }

    void endAsksFirstForKernelsAfterARestart()
    {
        m_app.reset();
        m_app.emplace();
        m_app->click("livePageButton");
        AWAIT_TEXT(*m_app, "liveSummary", u"files in step"_s);
        m_app->click("endLive");
        AWAIT_TEXT(*m_app, "endLiveDialog/dialogText", u"source files come back first"_s);
        m_app->screenshot("live-end");
        m_app->click("endLiveDialog/cancel");
    }

    void aFileThatBothSidesHaveChangedIsNamed()
    {
        m_app.reset();
        lab::onServer(u"docker exec $(docker ps -q -f label=traindock.live -f "
                      u"label=traindock.role=training) sh -c 'echo there >/workspace/helper.py'"_s);
        writeFile(at("helper.py"), "here");
        m_app.emplace();
        m_app->click("livePageButton");
        AWAIT_TEXT(*m_app, "conflictBanner", u"helper.server-"_s);
        m_app->screenshot("live-conflict");
        QCOMPARE(readFile(at("helper.py")), "here");
    }

    void anIdleLiveWarnsAndLeavesItsResults()
    {
        m_app->clickTab(u"Shell"_s);
        AWAIT_TEXT(*m_app, "shellTerminal", u"/workspace$"_s);
        m_app->enter("shellTerminal", u"echo model >runs/mine.pt; echo do''ne"_s);
        AWAIT_TEXT(*m_app, "shellTerminal", u"done"_s);
        Inspector inspector(*m_app, u"live-"_s, 300);
        inspector.lookAtTabs(u"tab"_s);
        QCOMPARE(inspector.flaws(), QString());
        m_app->clickTab(u"Shell"_s);

        m_app->workspace().lives().links().first()->session()->keep(std::chrono::seconds(6));
        AWAIT_TEXT(*m_app, "idleBanner", u"gives its GPUs back"_s);
        m_app->screenshot("live-idle");
        AWAIT_TEXT(*m_app, "liveState", u"Ended"_s);
        AWAIT_TEXT(*m_app, "windowBanner", u"was idle"_s);
        AWAIT_TEXT(*m_app, "filesTable", u"mine.pt"_s);
        m_app->screenshot("live-ended");
    }

    void aStuckRunShowsItsStacks()
    {
        writeFile(at("train.py"), "import time\ndef wait_for_ever():\n    print('stuck')\n    "
                                  "time.sleep(999)\nwait_for_ever()\n");
        m_app->click("projectsPageButton");
        m_app->click("run");
        AWAIT_TEXT(*m_app, "runLog", u"stuck"_s);
        m_app->click("showStacks");
        AWAIT_TEXT(*m_app, "stacks", u"line 4 in wait_for_ever"_s);
        m_app->screenshot("live-stacks");
        AWAIT_TEXT(*m_app, "runState", u"Running"_s);
    }

    void aLiveWithoutCodeSaysThatNoFilesComeBack()
    {
        const QString folder = m_folder.filePath(u"bare"_s);
        writeFile(folder + u"/traindock.yaml"_s,
                  "name: bare\ncommand: python -V\ndashboard: none\nimage: {use: '" +
                      lab::image("python").toUtf8() + "'}\n");
        m_app->trigger("openProject");
        m_app->choosePath(folder);
        m_app->click("openLive");
        AWAIT_TEXT(*m_app, "liveName", u"bare-live-1"_s);
        m_app->clickTab(u"Jupyter"_s);
        QTRY_VERIFY(m_app->find("jupyterState"));
        QString said;
        for (const QLabel *label : m_app->find("jupyterState")->findChildren<QLabel *>())
            said += label->text();
        VERIFY_HAS(said, u"do not come back"_s);

        // Only the program in the shell makes End ask.
        m_app->clickTab(u"Shell"_s);
        AWAIT_TEXT(*m_app, "shellTerminal", u"$"_s);
        m_app->enter("shellTerminal", u"echo a >~/kept.ipynb; sh -c 'echo be\"\"gun; sleep 999'"_s);
        AWAIT_TEXT(*m_app, "shellTerminal", u"begun"_s);
        m_app->click("endLive");
        AWAIT_TEXT(*m_app, "endLiveDialog/dialogText", u"No files come back"_s);
        m_app->click("endLiveDialog/accept");
        AWAIT_TEXT(*m_app, "liveState", u"Ended"_s);
        AWAIT_TEXT(*m_app, "filesTable", u"kept.ipynb"_s);
    }
};

TD_TEST_CLASS(LiveWindowTest);
#include "LiveWindowTest.moc"
