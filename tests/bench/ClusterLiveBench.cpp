#include "core/base/ShellWords.h"
#include "core/live/Actions.h"
#include "core/live/Tools.h"
#include "core/plan/LivePlan.h"
#include "core/run/RunList.h"
#include "tests/support/LiveUser.h"
#include "tests/support/ProjectFolder.h"
#include "tests/support/Samples.h"
#include "tests/support/StepsProject.h"

using namespace td;
using namespace td::test;

/// The long trials of Live where there is no Docker: its tools, and real PyTorch.
class ClusterLiveBench : public QObject, ProjectFolder
{
    Q_OBJECT

    static QString fetch(const QUrl &url)
    {
        const char *code = "import sys, urllib.request as r; "
                           "print(r.build_opener(r.ProxyHandler({})).open(sys.argv[1]).read())";
        return lab::onDesktop(Command{"python3", "-c", code, url.toString()}.toShell());
    }

    /// Gives where the debugger has stopped, and the expression's value there.
    QString debug(LiveUser &user, const QString &command, int line, const QString &expression) const
    {
        user.session().attach(u"command"_s);
        user.session().start({.terminal = u"command"_s, .code = command, .debugs = true});
        user.session().listenForDebugger();
        if (!QTest::qWaitFor(
                [&] { return user.screens[u"command"_s].contains(u"waiting for a debugger"); },
                60'000))
            return user.screens[u"command"_s];
        const QString configuration = live::attachConfiguration(
            {}, user.told<live::DebugPort>().last().port, QDir::cleanPath(path()),
            user.told<live::Connected>().last().folder);
        return lab::onDesktop(Command{"python3", QFINDTESTDATA("../support/dap_client.py"),
                                      configuration, path("train.py"), QString::number(line),
                                      expression}
                                  .toShell());
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        const QString index = lab::serveMirror("tools") + u"/simple"_s;
        const auto prefer = [&index](Settings &settings) {
            settings.preferences.mirrors.python = index;
            return Result<>();
        };
        VERIFY_OK(SettingsStore().update(prefer, Reporter::silent()));
    }

    void init()
    {
        lab::clearOthers();
        startFolder();
    }

    void bothToolsWork_data()
    {
        QTest::addColumn<QByteArray>("alias");
        QTest::newRow("podman") << "lab-podman"_ba;
        QTest::newRow("box") << "lab-box"_ba;
        QTest::newRow("cluster") << "lab-cluster"_ba;
    }

    void bothToolsWork()
    {
        QFETCH(const QByteArray, alias);
        if (alias == "lab-cluster")
            REQUIRE_APPTAINER();
        // The box has no internet, so its pip is given the wheels.
        writeLiveProject(path(), "count = 6\nprint(count)\n",
                         "gpus: 1\nenv: {PIP_NO_INDEX: '1', PIP_FIND_LINKS: wheels}");
        if (alias == "lab-box") {
            lab::onDesktop(u"docker run --rm %1 tar -cC /srv wheels | tar -xC %2"_s.arg(
                lab::addedImage("tools"), joinShellWords({path()})));
        }
        const RunRef live = LiveUser::open(lab::machine(alias.constData()), path());
        LiveUser user(live, LiveUser::followingOf(path()));
        user.session().openJupyter();
        QTRY_COMPARE(user.told<live::ToolMissing>().size(), 1);
        for (const live::Tool tool : {live::Tool::Debugpy, live::Tool::Jupyter})
            VERIFY_OK(live::addTool(tool, live, *Machine::local(), {}));
        QCOMPARE(user.run(u"python -c 'import debugpy' 2>/dev/null || echo as it was"_s),
                 u"as it was");

        user.session().openJupyter();
        QTRY_VERIFY(!user.told<live::JupyterReady>().isEmpty() ||
                    !user.told<live::JupyterFailed>().isEmpty());
        QCOMPARE(user.told<live::JupyterFailed>().value(0).error.detail, QString());
        QUrl url = user.told<live::JupyterReady>().first().url;
        VERIFY_HAS(fetch(url), u"JupyterLab"_s);
        url.setPath(u"/files/train.py"_s);
        VERIFY_HAS(fetch(url), u"count = 6"_s);
        QCOMPARE(debug(user, u"python train.py"_s, 2, u"count * 7"_s),
                 path("train.py") + u":2 42"_s);
        VERIFY_OK(live::end(live, &user.session(), {}));
    }

    void otherAccountsReachNeitherTheDebuggerNorTheAgent()
    {
        writeLiveProject(path(), "", "env: {PIP_NO_INDEX: '1', PIP_FIND_LINKS: wheels}");
        lab::onDesktop(
            u"docker run --rm %1 sh -c 'cd /srv; tar -c wheels/debugpy*' | tar -xC %2"_s.arg(
                lab::addedImage("tools"), joinShellWords({path()})));
        const RunRef live = LiveUser::open(lab::machine("lab-box-trainer"), path());
        LiveUser user(live, LiveUser::followingOf(path()));
        user.settle();
        VERIFY_OK(live::addTool(live::Tool::Debugpy, live, *Machine::local(), {}));
        user.session().attach(u"command"_s);
        user.session().start(
            {.terminal = u"command"_s, .code = u"python train.py"_s, .debugs = true});
        QTRY_VERIFY(user.screens[u"command"_s].contains(u"waiting for a debugger"));

        // Both answer this account, and hang up on another.
        const QString port = user.run(u"cat /tmp/traindock-*/debug-port 2>/dev/null"_s);
        const QString name =
            user.run(u"grep -o 'traindock-live-.*' \"$TRAINDOCK_STATE/live-connect\""_s);
        const char *code =
            "import socket, sys\n"
            "agent = socket.socket(socket.AF_UNIX); agent.connect('\\0' + sys.argv[2])\n"
            "for link in (socket.create_connection(('127.0.0.1', int(sys.argv[1]))), agent):\n"
            "    link.settimeout(2)\n"
            "    try: print('open' if link.recv(1) else 'closed')\n"
            "    except socket.timeout: print('open')\n";
        const QString knock = Command{"/usr/bin/python3", "-c", code, port, name}.toShell();
        QCOMPARE(lab::onHost("lab-box-visitor", knock), u"closed\nclosed");
        QCOMPARE(lab::onHost("lab-box-trainer", knock), u"open\nopen");
        VERIFY_OK(live::end(live, &user.session(), {}));
    }

    void aWorkerOfTorchrunIsDebuggedAndTwoNodesShowTheirStacks()
    {
        REQUIRE_APPTAINER();
        put("Dockerfile", "FROM " + lab::addedImage("torch-cpu").toUtf8() + kWithoutLibuv +
                              "COPY --from=" + lab::addedImage("tools").toUtf8() +
                              " /srv/wheels/debugpy* /debugpy.zip\n"
                              "RUN python -m zipfile -e /debugpy.zip "
                              "/usr/lib/python3/dist-packages\nWORKDIR /work\n");
        put("traindock.yaml", "name: ddp\ncode: .\ngpus: 2\nmemory: 4g\nlauncher: "
                              "torchrun\ndashboard: none\ncommand: python train.py");
        put("train.py", "import time, torch.distributed as dist\n"
                        "dist.init_process_group('gloo')\n"
                        "print('joined', flush=True)\n"
                        "if dist.get_rank() == 3: time.sleep(20)\n"
                        "dist.barrier()\n");
        const auto cluster = lab::machine("lab-cluster");
        QCOMPARE(lab::runCli({u"run"_s, path(), u"lab-cluster"_s, u"--nodes"_s, u"2"_s}).code, 0);
        QTRY_COMPARE(logOf(*cluster, u"ddp-1"_s).count(u"joined"_s), 4);
        const QString stacks = lab::runCli({u"stacks"_s, u"lab-cluster"_s, u"ddp-1"_s}).out;
        QVERIFY2(
            stacks.contains(QRegularExpression(
                u"(?s)== rank 0[^\n]*rank 1[^\n]*rank 2[^\n]*\n.* in barrier.*== rank 3.*line 4 in"_s)),
            qPrintable(stacks));
        QTRY_COMPARE(stateOf(*cluster, u"ddp-1"_s), u"finished");

        put("train.py", "import os\nprint(os.environ['WORLD_SIZE'])\n");
        const RunRef live = LiveUser::open(cluster, path());
        LiveUser user(live, LiveUser::followingOf(path()));
        QCOMPARE(user.run(liveCommand(live.run.record, LiveUser::followingOf(path()).project.spec)
                              .value_or(u"false"_s) +
                          u" 2>/dev/null"_s)
                     .count(u'2'),
                 2);
        QCOMPARE(debug(user, u"python -m torch.distributed.run --standalone train.py"_s, 2,
                       u"os.environ['RANK']"_s),
                 path("train.py") + u":2 '0'"_s);
        VERIFY_OK(live::end(live, &user.session(), {}));
    }
};

TD_TEST_CLASS(ClusterLiveBench);
#include "ClusterLiveBench.moc"
